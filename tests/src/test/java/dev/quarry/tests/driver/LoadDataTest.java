package dev.quarry.tests.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected rows are those that MySQL 8.4 makes of the same files. */
class LoadDataTest {
  private static TestServer server;
  private static Connection connection;
  private static Path file;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException, SQLException {
    server = new TestServer(directory.resolve("data"), TestServer.DEFAULTS);
    connection = server.connect("allowLoadLocalInfile=true");
    file = directory.resolve("rows");
    Sql.useFreshDatabase(connection, "loads");
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  private static void load(String latin1, String clauses) throws IOException, SQLException {
    Files.writeString(file, latin1, ISO_8859_1);
    Sql.run(connection, statement(clauses));
  }

  private static String statement(String clauses) {
    return "LOAD DATA LOCAL INFILE '"
        + file.toString().replace('\\', '/')
        + "' INTO TABLE "
        + clauses;
  }

  @Test
  void fieldsWithoutSeparatorsAreAsWideAsTheirColumns() throws IOException, SQLException {
    Sql.run(connection, "CREATE TABLE fixed (s VARCHAR(2), n INT, d DATE)");
    String clauses = "fixed FIELDS TERMINATED BY ''";
    load("ab      1          2020-01-01\ncd\\tefghi22         2021-02-03xx\nq\n", clauses);
    assertThat(Sql.query(connection, "SELECT s, n, CONCAT(d) FROM fixed"))
        .containsExactly("ab|1|2020-01-01", "cd|22|2021-02-03", "q|0|0000-00-00");
    assertThat(Sql.errorOf(() -> Sql.run(connection, statement(clauses + " (@s)"))))
        .isEqualTo(1409);
  }

  @Test
  void textIsConvertedFromTheFilesCharacterSetAndVariablesStaySet()
      throws IOException, SQLException {
    Sql.run(connection, "CREATE TABLE menu (s VARCHAR(9), b VARBINARY(9))");
    load("café\té\n", "menu CHARACTER SET latin1");
    load("café\té\n", "menu CHARACTER SET latin1 (@x, @y) SET s = UPPER(@x)");
    assertThat(Sql.query(connection, "SELECT s, HEX(b), CONVERT(@x USING utf8mb4) FROM menu"))
        .containsExactly("café|E9|café", "CAFÉ|NULL|café");
  }

  @Test
  void aViewsCheckOptionSkipsLines() throws IOException, SQLException {
    Sql.run(
        connection,
        "CREATE TABLE word (n INT DEFAULT 7, s VARCHAR(9))",
        "CREATE VIEW early AS SELECT s AS w FROM word WHERE s < 'd' WITH CHECK OPTION");
    load("ab\nq\ncd\n", "early");
    assertThat(Sql.query(connection, "SELECT * FROM word")).containsExactly("7|ab", "7|cd");
  }
}
