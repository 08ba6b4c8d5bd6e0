package dev.quarry.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.parser.Parser;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.explain.Explain;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases in {@code src/test/resources/plans} on the schema of {@link ShopContext}.
 *
 * <p>A case is a statement on one line, followed by indented expectations:
 *
 * <ul>
 *   <li>{@code has TEXT} and {@code lacks TEXT} look at EXPLAIN's output. In the text, {@code ...}
 *       stands for anything, further lines included.
 *   <li>{@code by RULE} says that those stop holding when that optimisation is switched off.
 *   <li>{@code small}, {@code large} and {@code error NUMBER} describe the outcome of planning.
 * </ul>
 */
class PlanFilesTest {
  @TestFactory
  List<DynamicTest> plans() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/plans"))) {
      for (Path file : files.sorted().toList()) {
        String text = Files.readString(file).replaceAll("(?m)^#.*\\R", "").strip();
        for (String block : text.split("\\R+(?=\\S)", -1)) {
          List<String> lines = block.lines().map(String::strip).toList();
          tests.add(
              DynamicTest.dynamicTest(
                  lines.get(0), () -> check(lines.get(0), lines.subList(1, lines.size()))));
        }
      }
    }
    return tests;
  }

  private static void check(String sql, List<String> expectations) {
    assertThat(expectations).as(sql).isNotEmpty();
    for (String expectation : expectations) {
      String argument = expectation.replaceFirst("^\\w+ ?", "");
      switch (expectation.replaceFirst(" .*", "")) {
        case "has", "lacks" -> {
          String plan = explain(sql, Set.of());
          assertThat(holds(expectation, plan)).as("%s%n%s%n%s", sql, expectation, plan).isTrue();
        }
        case "by" -> {
          String plan = explain(sql, Set.of(Optimization.valueOf(argument)));
          assertThat(expectations)
              .as("%s%nwithout %s%n%s", sql, argument, plan)
              .anyMatch(each -> !holds(each, plan));
        }
        case "small", "large" -> {
          PlannedStatement planned = plan(sql, Set.of());
          assertThat(planned.small() && planned.brief())
              .as(sql)
              .isEqualTo(expectation.equals("small"));
        }
        case "error" ->
            assertThatThrownBy(() -> plan(sql, Set.of()), "%s", sql)
                .isInstanceOfSatisfying(
                    SqlException.class,
                    error ->
                        assertThat(error.code().number())
                            .as(sql)
                            .isEqualTo(Integer.parseInt(argument)));
        default -> throw new IllegalArgumentException(expectation);
      }
    }
  }

  /** True of any expectation that is not about the plan's text. */
  private static boolean holds(String expectation, String plan) {
    boolean wanted = expectation.startsWith("has ");
    if (!wanted && !expectation.startsWith("lacks ")) {
      return true;
    }
    String pattern =
        Pattern.quote(expectation.replaceFirst("^\\w+ ", "")).replace("...", "\\E.*\\Q");
    return Pattern.compile(pattern, Pattern.DOTALL).matcher(plan).find() == wanted;
  }

  private static PlannedStatement plan(String sql, Set<Optimization> disabled) {
    return Planner.plan(
        Parser.parse(sql, ParserOptions.DEFAULT.withMarkers()), new ShopContext(disabled, null));
  }

  private static String explain(String sql, Set<Optimization> disabled) {
    return String.join("\n", Explain.format(plan(sql, disabled).plan()));
  }
}
