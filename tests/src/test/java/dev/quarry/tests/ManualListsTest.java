package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.quarry.engine.variables.SystemVariable;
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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's lists of functions and variables current. */
class ManualListsTest {
  private static final Path PAGE = Path.of("../docs/compatibility.md");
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
          supported.add(name.toUpperCase(Locale.ROOT));
        } else {
          refused.add(name.toUpperCase(Locale.ROOT));
        }
      }
    }
    checkSection("Supported", wrap(supported));
    checkSection("Refused", wrap(refused));
  }

  @Test
  void manualListsTheVariablesByTheirEffect() throws IOException {
    checkSection("Variables that take effect", variables(v -> !v.isFixed() && !v.isOnlyReported()));
    checkSection("Variables that are only reported", variables(SystemVariable::isOnlyReported));
    checkSection("Variables that are fixed", variables(SystemVariable::isFixed));
  }

  private static String variables(Predicate<SystemVariable> filter) {
    return wrap(
        Stream.of(SystemVariable.values()).filter(filter).map(SystemVariable::sqlName).toList());
  }

  private static void checkSection(String title, String text) throws IOException {
    String heading = "### " + title + "\n\n";
    String page = Files.readString(PAGE).replace("\r\n", "\n");
    assertThat(page).contains(heading);
    String current = page.replaceFirst("(?s)" + heading + ".*?(?=\n##|\\z)", heading + text);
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
    String list = names.stream().map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    return list.replaceAll("(.{1," + LINE_LENGTH + "})( |$)", "$1\n");
  }
}
