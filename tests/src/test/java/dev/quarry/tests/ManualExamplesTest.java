package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.io.Resources;
import dev.quarry.engine.variables.SystemVariable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the SQL examples of each page of the manual, on a server of the page's own. */
class ManualExamplesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```sql\\R(.*?)^```");

  /** Only a command-line client takes a delimiter. */
  private static final Pattern DELIMITER = Pattern.compile("(?m)^DELIMITER //$|//$");

  static List<Path> pagesWithExamples() throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("../docs"))) {
      for (Path file : files.sorted().toList()) {
        if (file.toString().endsWith(".md") && !examplesOn(file).isEmpty()) {
          pages.add(file);
        }
      }
    }
    assertThat(pages).isNotEmpty();
    return pages;
  }

  private static List<String> examplesOn(Path page) throws IOException {
    return EXAMPLE
        .matcher(Files.readString(page))
        .results()
        .map(example -> DELIMITER.matcher(example.group(1)).replaceAll("").strip())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void examplesRun(Path page, @TempDir Path data, @TempDir Path files)
      throws IOException, SQLException {
    try (TestServer server = new TestServer(data, TestServer.DEFAULTS);
        Connection connection = server.connect("allowMultiQueries=true")) {
      server.engine().globals().describe(SystemVariable.SECURE_FILE_PRIV, files + "/");
      Sql.run(connection, Resources.toString(Resources.getResource("manual-tables.sql"), UTF_8));
      for (String example : examplesOn(page)) {
        assertThatCode(() -> Sql.run(connection, example)).as(example).doesNotThrowAnyException();
      }
    }
  }
}
