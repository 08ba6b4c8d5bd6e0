package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Keeps the lists of functions in the manual current, by asking the server about each of MySQL's
 * names.
 */
class FunctionListTest {
  private static final Path PAGE = Path.of("../docs/compatibility.md");
  private static final Pattern LISTS = Pattern.compile("(?s)### Supported\n.*?(?=\n## |\\z)");
  private static final Pattern SPATIAL = Pattern.compile("st_.*|mbr.*|multi.*|geom.*");
  private static final int LINE_LENGTH = 120;

  @Test
  void manualListsTheFunctionsThatExist(@TempDir Path directory) throws IOException, SQLException {
    List<String> supported = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection connection = server.connect()) {
      for (String name :
          Resources.readLines(
              Resources.getResource(Functions.class, "mysql-functions.txt"), UTF_8)) {
        if (!isRefused(connection, name + "()") || !isRefused(connection, name + "(0)")) {
          supported.add(name);
        } else if (!SPATIAL.matcher(name).matches()) {
          refused.add(name);
        }
      }
    }
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    String current =
        LISTS
            .matcher(page)
            .replaceFirst(
                "### Supported\n\n"
                    + wrap(supported)
                    + "\n### Refused\n\nThe other spatial functions, and these:\n\n"
                    + wrap(refused));
    if (System.getProperty("rewrite") != null) {
      Files.writeString(PAGE, current);
    }
    assertThat(Files.readString(PAGE))
        .as("run this test with -Drewrite")
        .isEqualToNormalizingNewlines(current);
  }

  /** A function that exists may well reject this call, but with another error. */
  private static boolean isRefused(Connection connection, String call) {
    try {
      Sql.query(connection, "SELECT " + call);
      return false;
    } catch (SQLException e) {
      return e.getErrorCode() == ErrorCode.NOT_SUPPORTED_YET.number();
    }
  }

  private static String wrap(List<String> names) {
    String list =
        names.stream()
            .map(name -> "`" + name.toUpperCase(Locale.ROOT) + "`")
            .collect(Collectors.joining(", "));
    return list.replaceAll("(.{1," + LINE_LENGTH + "})( |$)", "$1\n");
  }
}
