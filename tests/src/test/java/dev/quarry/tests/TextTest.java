package dev.quarry.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the SQL test files cannot show of text: its bytes on the wire, and work that is cut short.
 */
class TextTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server = new TestServer(directory, TestServer.DEFAULTS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void convertsStatementsParametersAndResultsOfEachClient() throws SQLException {
    try (Connection unicode = server.connect("characterEncoding=UTF-8");
        Connection western =
            server.connect(
                "characterEncoding=Cp1252",
                "characterSetResults=Cp1252",
                "useServerPrepStmts=true");
        Connection chinese = server.connect("characterEncoding=GBK", "characterSetResults=GBK")) {
      Sql.useFreshDatabase(unicode, "wire");
      Sql.run(unicode, "CREATE TABLE word (id INT PRIMARY KEY, spelling VARCHAR(9))");
      Sql.run(western, "INSERT INTO wire.word VALUES (1, 'café')");
      Sql.update(western, "INSERT INTO wire.word VALUES (2, ?)", "5€");
      // The second byte of this character is a backslash.
      Sql.run(chinese, "INSERT INTO wire.word VALUES (3, '昞')");

      String all = "SELECT spelling FROM wire.word ORDER BY id";
      assertThat(Sql.query(unicode, all)).containsExactly("café", "5€", "昞");
      assertThat(bytes(western, all)).containsExactly("636166e9", "3580", "3f");
      assertThat(bytes(chinese, all)).containsExactly("636166a8a6", "353f", "955c");
    }
  }

  private static List<String> bytes(Connection connection, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        values.add(HexFormat.of().formatHex(rows.getBytes(1)));
      }
    }
    return values;
  }

  @Test
  void stopsRunawayMatchesWhetherOrNotTheyReadCharacters() throws SQLException {
    try (Connection connection = server.connect()) {
      for (String match :
          List.of(
              "CONCAT(REPEAT('a', 60), '!') REGEXP '^(a+)+\\\\1b'",
              "'' REGEXP CONCAT(REPEAT('(|)', 60), '(?!)')",
              "'' REGEXP '((^{9999}){9999}){9999}x?'")) {
        assertThat(Sql.errorOf(() -> Sql.query(connection, "SELECT " + match)))
            .as(match)
            .isEqualTo(3699);
      }
    }
  }

  @Test
  void repeatsAGroupMoreOftenThanAThreadsStackAllows() throws SQLException {
    try (Connection connection = server.connect()) {
      assertThat(Sql.query(connection, "SELECT REPEAT('ab', 10000) REGEXP '^(a|b)*$'"))
          .containsExactly("1");
      assertThat(
              Sql.errorOf(
                  () -> Sql.query(connection, "SELECT REPEAT('ab', 1000000) REGEXP '^(a|b)*$'")))
          .isEqualTo(3698);
    }
  }

  @Test
  void warnsOnceOfAConstantOverManyChunks() throws SQLException {
    try (Connection connection = server.connect("allowLoadLocalInfile=true")) {
      Sql.useFreshDatabase(connection, "many");
      Sql.run(connection, "CREATE TABLE number (n INT PRIMARY KEY)");
      Sql.load(connection, "number", IntStream.range(0, 5000).mapToObj(Integer::toString));
      assertThat(Sql.query(connection, "SELECT COUNT(*) FROM number WHERE n % 7 < '3x' + 0"))
          .containsExactly("2144");
      assertThat(Sql.query(connection, "SHOW WARNINGS")).hasSize(1);
      // Were the value drawn again for the second bound, a quarter of the rows would pass.
      assertThat(
              Sql.query(connection, "SELECT COUNT(*) FROM number WHERE RAND() BETWEEN 0.5 AND 0.5"))
          .containsExactly("0");
    }
  }
}
