package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeTransfersTest {
  private static final int ROWS = 200_000;
  private static final String PADDING = "p".repeat(200);

  private static TestServer server;
  private static Connection connection;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException, SQLException {
    server = new TestServer(directory, TestServer.DEFAULTS);
    connection = server.connect("allowLoadLocalInfile=true");
    Sql.useFreshDatabase(connection, "large");
    Sql.run(connection, "CREATE TABLE wide (id INT PRIMARY KEY, pad VARCHAR(200))");
    assertThat(
            Sql.load(
                connection, "wide", IntStream.range(0, ROWS).mapToObj(id -> id + "\t" + PADDING)))
        .isEqualTo(ROWS);
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  private static ResultSet stream(Connection reader) throws SQLException {
    Statement statement = reader.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    return statement.executeQuery("SELECT id, pad FROM large.wide ORDER BY id");
  }

  @Test
  void aByteOrderMarkIsDataOnlyInABinaryField(@TempDir Path directory)
      throws IOException, SQLException {
    Sql.run(
        connection,
        "CREATE TABLE marked (id INT PRIMARY KEY, name VARCHAR(9))",
        "CREATE TABLE raw (bytes VARBINARY(9))");
    Sql.load(connection, "marked", Stream.of("\uFEFF7\ta", "8\tb"));
    Sql.load(connection, "raw", Stream.of("\uFEFF7"));
    Path utf16 =
        Files.writeString(directory.resolve("rows.txt"), "\uFEFF9\tc\n", StandardCharsets.UTF_16LE);
    String load =
        "LOAD DATA LOCAL INFILE '" + utf16.toString().replace('\\', '/') + "' INTO TABLE marked";
    assertThat(Sql.errorOf(() -> Sql.run(connection, load))).isEqualTo(1235);
    assertThat(Sql.query(connection, "SELECT * FROM marked ORDER BY id"))
        .containsExactly("7|a", "8|b");
    assertThat(Sql.query(connection, "SELECT HEX(bytes) FROM raw")).containsExactly("EFBBBF37");
  }

  @Test
  void aLocalFileIsLoadedWholeOrNotAtAll(@TempDir Path directory) throws IOException, SQLException {
    Path file = Files.writeString(directory.resolve("rows.csv"), "id,name\n1,\"a,b\"\n2,\\N\n");
    Sql.run(
        connection,
        "CREATE TABLE loaded (id INT PRIMARY KEY, name VARCHAR(9))",
        "LOAD DATA LOCAL INFILE '"
            + file.toString().replace('\\', '/')
            + "' INTO TABLE loaded FIELDS TERMINATED BY ',' ENCLOSED BY '\"' IGNORE 1 LINES");
    Sql.run(connection, "BEGIN");
    Sql.load(connection, "loaded", IntStream.range(3, 5000).mapToObj(id -> id + "\tx"));
    Sql.run(connection, "ROLLBACK");
    assertThat(Sql.query(connection, "SELECT * FROM loaded ORDER BY id"))
        .containsExactly("1|a,b", "2|NULL");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aValueOfSeveralPacketsGoesBothWays(boolean onServer) throws SQLException {
    byte[] value = new byte[17 << 20];
    new Random(1).nextBytes(value);
    try (Connection client = server.connect("useServerPrepStmts=" + onServer)) {
      Sql.useFreshDatabase(client, "packets");
      Sql.run(client, "CREATE TABLE t (id INT PRIMARY KEY, v LONGBLOB)");
      Sql.update(client, "INSERT INTO t VALUES (1, ?)", (Object) value);
      Sql.update(client, "INSERT INTO t VALUES (2, ?)", new ByteArrayInputStream(value));
      try (PreparedStatement select = client.prepareStatement("SELECT v FROM t");
          ResultSet result = select.executeQuery()) {
        for (int row = 0; row < 2; row++) {
          assertThat(result.next()).isTrue();
          assertThat(Arrays.mismatch(result.getBytes(1), value)).isEqualTo(-1);
        }
      }
    }
  }

  /**
   * The result is far more than sockets hold, so the statement is still running while the reader
   * pauses.
   */
  @Test
  void aSlowReaderHoldsUpOnlyItsOwnStatement() throws SQLException {
    try (Connection reader = server.connect();
        ResultSet result = stream(reader)) {
      assertThat(result.next()).isTrue();
      Sql.run(
          connection,
          "UPDATE wide SET pad = 'changed' WHERE id = " + (ROWS - 1),
          "SET lock_wait_timeout = 1");
      assertThat(Sql.errorOf(() -> Sql.run(connection, "TRUNCATE wide"))).isEqualTo(1205);
      for (int id = 1; id < ROWS; id++) {
        assertThat(result.next() && result.getInt(1) == id && result.getString(2).equals(PADDING))
            .isTrue();
      }
      assertThat(result.next()).isFalse();
    } finally {
      Sql.update(connection, "UPDATE wide SET pad = ? WHERE id = ?", PADDING, ROWS - 1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientThatVanishesIsRolledBack(boolean whileReading) throws SQLException {
    Connection client = server.connect();
    Sql.run(client, "BEGIN", "DELETE FROM large.wide WHERE id = 7");
    if (whileReading) {
      assertThat(stream(client).next()).isTrue();
    }
    client.abort(Runnable::run);
    assertThat(Sql.query(connection, "SELECT id FROM wide WHERE id = 7 FOR UPDATE"))
        .containsExactly("7");
  }
}
