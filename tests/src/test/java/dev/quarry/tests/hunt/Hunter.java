package dev.quarry.tests.hunt;

import dev.quarry.tests.Sql;
import dev.quarry.types.error.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a script on several connections, and shrinks it to where their answers first differ. */
final class Hunter {
  /**
   * Whether a value that overflows, or a string that is no date, is ever needed depends on the
   * plan.
   */
  private static final Set<String> DEPENDING_ON_PLAN = Set.of("error 1690", "error 1525");

  /** An exception in the server, and a lost connection. */
  private static final Set<String> INTERNAL =
      Set.of("error " + ErrorCode.UNKNOWN_ERROR.number(), "error 0");

  private final Map<String, Connection> subjects;
  private int statements;
  private int refused;

  Hunter(Map<String, Connection> subjects) {
    this.subjects = subjects;
  }

  /** The share of the statements run so far that failed in every way. Those test little. */
  double refusedShare() {
    return (double) refused / statements;
  }

  private record Finding(int step, String answers) {}

  /** A short script that shows a difference or an internal error, or null if there is none. */
  @Nullable String hunt(List<Step> script) throws SQLException {
    int statementsBefore = statements;
    int refusedBefore = refused;
    Finding found = run(script);
    if (found == null) {
      return null;
    }
    String shrunk = shrink(script, found);
    statements = statementsBefore;
    refused = refusedBefore;
    return shrunk;
  }

  private String shrink(List<Step> script, Finding found) throws SQLException {
    List<Step> steps = new ArrayList<>(script.subList(0, found.step));
    Step last = script.get(found.step);
    if (run(with(steps.stream().filter(step -> !step.isQuery()).toList(), last)) != null) {
      steps.removeIf(Step::isQuery);
    }
    last = simplify(steps, last);
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step removed = steps.remove(i);
      if (run(with(steps, last)) == null) {
        steps.add(i, removed);
      }
    }
    Finding shrunk = run(with(steps, last));
    return with(steps, last).stream()
            .map(step -> step.term().sql() + ";\n")
            .collect(Collectors.joining())
        + (shrunk == null ? found : shrunk).answers;
  }

  private Step simplify(List<Step> before, Step step) throws SQLException {
    if (!step.isQuery()) {
      return step;
    }
    run(before);
    Step simplest = step;
    for (Deque<Term> untried = new ArrayDeque<>(step.term().simplifications());
        !untried.isEmpty(); ) {
      Step candidate = new Step(untried.pop(), step.equivalent());
      if (difference(candidate) != null) {
        simplest = candidate;
        untried = new ArrayDeque<>(candidate.term().simplifications());
      }
    }
    return simplest;
  }

  private static List<Step> with(List<Step> steps, Step last) {
    return Stream.concat(steps.stream(), Stream.of(last)).toList();
  }

  private @Nullable Finding run(List<Step> script) throws SQLException {
    int databases = 0;
    for (Connection connection : subjects.values()) {
      Sql.run(connection, "ROLLBACK");
      Sql.useFreshDatabase(connection, "hunt" + databases++);
    }
    for (int i = 0; i < script.size(); i++) {
      String answers = difference(script.get(i));
      if (answers != null) {
        return new Finding(i, answers);
      }
    }
    return null;
  }

  private @Nullable String difference(Step step) {
    Map<String, String> answers = new TreeMap<>();
    Map<String, String> inParts = new TreeMap<>();
    subjects.forEach(
        (name, connection) -> {
          answers.put(name, answer(connection, step.term().sql()));
          if (step.equivalent() != null) {
            inParts.put(
                name + ", in three parts", answer(connection, step.term().fill(step.equivalent())));
          }
        });
    boolean failed = answers.values().stream().allMatch(Hunter::isError);
    statements++;
    refused += failed ? 1 : 0;
    // The parts hold a condition that the whole does not, and that may be refused.
    boolean partsRefused = inParts.values().stream().allMatch(Hunter::isError);
    boolean agree =
        agree(inParts) && (partsRefused ? agree(answers) : agree(union(answers, inParts)));
    if (agree) {
      return null;
    }
    return (step.equivalent() == null ? "" : step.term().fill("WHERE {1}\n"))
        + union(answers, inParts).entrySet().stream()
            .map(Object::toString)
            .collect(Collectors.joining("\n"));
  }

  private static Map<String, String> union(Map<String, String> some, Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(some);
    all.putAll(more);
    return all;
  }

  private static boolean isError(String answer) {
    return answer.startsWith("error");
  }

  private static boolean agree(Map<String, String> answers) {
    return answers.values().stream()
                .filter(answer -> !DEPENDING_ON_PLAN.contains(answer))
                .distinct()
                .count()
            <= 1
        && Collections.disjoint(answers.values(), INTERNAL);
  }

  private static String answer(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return statement.getUpdateCount() + " changed";
      }
      try (ResultSet result = statement.getResultSet()) {
        return Sql.rows(result).stream().map(Hunter::folded).sorted().toList().toString();
      }
    } catch (SQLException failure) {
      return "error " + failure.getErrorCode();
    }
  }

  /** A plan may show any one of the values that compare equal. */
  private static String folded(String row) {
    return Normalizer.normalize(row, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .replaceAll(" +(?=\\||$)|-(?=0(\\||$))", "")
        .toLowerCase(Locale.ROOT);
  }
}
