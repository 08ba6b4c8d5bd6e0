package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.result.Field;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cursors, compression, state tracking, and the limits that end a statement or a connection. */
class ProtocolTest {
  private static final int ROWS = 5000;
  private static final String ENDLESS = "COUNT(*) FROM t a, t b, t c WHERE a.id + b.id + c.id < 0";

  private TestServer server;
  private Connection connection;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException, SQLException {
    server = new TestServer(directory, TestServer.DEFAULTS);
    connection = server.connect("allowLoadLocalInfile=true", "useCompression=true");
    Sql.useFreshDatabase(connection, "d");
    Sql.run(connection, "CREATE TABLE t (id INT PRIMARY KEY, word VARCHAR(20))");
    Sql.load(connection, "t", IntStream.range(0, ROWS).mapToObj(id -> id + "\tword " + id));
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 14, ROWS})
  void aCursorKeepsItsRowsWhileOtherStatementsChangeThem(int count) throws SQLException {
    try (Connection own = server.connect("useCursorFetch=true", "defaultFetchSize=7");
        PreparedStatement query =
            own.prepareStatement("SELECT word FROM d.t WHERE id < ? ORDER BY id")) {
      query.setInt(1, count);
      ResultSet rows = query.executeQuery();
      assertThat(Sql.update(own, "DELETE FROM d.t")).isEqualTo(ROWS);
      assertThat(Sql.rows(rows))
          .isEqualTo(IntStream.range(0, count).mapToObj(id -> "word " + id).toList());
    }
  }

  @Test
  void compressionCarriesValuesOfSeveralFrames() throws SQLException {
    String value = "compressible ".repeat(1_500_000);
    assertThat(Sql.query(connection, "SELECT '" + value + "' AS v").get(0).equals(value)).isTrue();
    assertThat(Sql.query(connection, "SELECT LENGTH(word) FROM t")).hasSize(ROWS);
  }

  @Test
  void markersHaveTheTypesOfTheirPlaces() throws SQLException {
    try (Connection own = server.connect("useServerPrepStmts=true");
        PreparedStatement query =
            own.prepareStatement(
                "SELECT ? FROM d.t WHERE id > ? AND word IN (?) AND NOW() < ? LIMIT ?")) {
      ParameterMetaData markers = query.getParameterMetaData();
      List<String> types = new ArrayList<>();
      for (int i = 1; i <= markers.getParameterCount(); i++) {
        types.add(markers.getParameterTypeName(i));
      }
      assertThat(types)
          .containsExactly("VARCHAR", "BIGINT", "VARCHAR", "DATETIME", "BIGINT UNSIGNED");
    }
  }

  @Test
  void theClientHearsOfTrackedChanges() throws SQLException {
    try (Connection own = server.connect("trackSessionState=true")) {
      Sql.run(own, "SET time_zone = '+02:00', sql_notes = 0");
      assertThat(lastChanges(own)).containsExactly(List.of("time_zone", "+02:00"));
      Sql.run(own, "USE d");
      assertThat(lastChanges(own)).containsExactly(List.of("d"));
    }
  }

  private static List<List<String>> lastChanges(Connection own) throws SQLException {
    return own
        .unwrap(JdbcConnection.class)
        .getServerSessionStateController()
        .getSessionStateChanges()
        .getSessionStateChangesList()
        .stream()
        .map(change -> change.getValues())
        .toList();
  }

  @Test
  void aQueryEndsWhenItsTimeIsUp() throws SQLException {
    assertThat(
            Sql.errorOf(
                () -> Sql.run(connection, "SELECT /*+ MAX_EXECUTION_TIME(20) */ " + ENDLESS)))
        .isEqualTo(3024);
    Sql.run(connection, "SET max_execution_time = 20");
    assertThat(Sql.errorOf(() -> Sql.run(connection, "SELECT " + ENDLESS))).isEqualTo(3024);
    assertThat(Sql.update(connection, "UPDATE t SET word = SLEEP(0.1) WHERE id = 1")).isOne();
  }

  @Test
  void anIdleConnectionIsEndedAndItsTransactionUndone() throws SQLException {
    try (Connection idle = server.connect()) {
      Sql.run(idle, "SET wait_timeout = 1", "BEGIN", "DELETE FROM d.t WHERE id = 1");
      assertThat(Sql.query(connection, "SELECT id FROM t WHERE id = 1 FOR UPDATE"))
          .containsExactly("1");
      assertThat(idle.isValid(5)).isFalse();
    }
  }

  @Test
  void globalLimitsHoldForTheNextClient() throws SQLException {
    Sql.run(
        connection,
        "SET GLOBAL max_prepared_stmt_count = 1, max_allowed_packet = 4096, max_connections = 2");
    try (Connection own =
        server.connect("useServerPrepStmts=true", "emulateUnsupportedPstmts=false")) {
      own.prepareStatement("SELECT 1");
      assertThat(Sql.errorOf(() -> own.prepareStatement("SELECT 2"))).isEqualTo(1461);
      assertThat(Sql.query(own, "SELECT @@max_allowed_packet")).containsExactly("4096");
      assertThat(Sql.errorOf(server::connect)).isEqualTo(1040);
    }
  }

  @Test
  void aReadOnlyServerRefusesWrites() throws SQLException {
    Sql.run(connection, "SET GLOBAL super_read_only = ON");
    assertThat(Sql.errorOf(() -> Sql.run(connection, "DELETE FROM t"))).isEqualTo(1290);
    assertThat(Sql.errorOf(() -> Sql.run(connection, "DROP TABLE t"))).isEqualTo(1290);
  }

  @Test
  void theServerReadsOnlyFilesOfItsOneDirectory(@TempDir Path directory)
      throws IOException, SQLException {
    Path allowed = Files.createDirectory(directory.resolve("allowed"));
    Path outside = Files.writeString(directory.resolve("outside"), "-2\tout");
    Files.writeString(allowed.resolve("rows"), "-1\tin");
    Files.createSymbolicLink(allowed.resolve("link"), outside);
    assertThat(Sql.errorOf(() -> load(allowed.resolve("rows")))).isEqualTo(1290);
    server.engine().globals().describe(SystemVariable.SECURE_FILE_PRIV, allowed.toString());
    for (Path refused :
        List.of(
            outside,
            allowed.resolve("../outside"),
            allowed.resolve("link"),
            directory.resolve("missing"))) {
      assertThat(Sql.errorOf(() -> load(refused))).isEqualTo(1290);
      assertThat(contents(refused)).containsExactly("NULL");
    }
    assertThat(contents(allowed.resolve("rows")))
        .containsExactly(Files.readString(allowed.resolve("rows")));
    assertThat(contents(allowed)).containsExactly("NULL");
    load(allowed.resolve("rows"));
    assertThat(Sql.errorOf(() -> load(allowed.resolve("rows")))).isEqualTo(1062);
    Sql.run(connection, "REVOKE FILE ON *.* FROM root");
    assertThat(Sql.errorOf(() -> load(allowed.resolve("rows")))).isEqualTo(1045);
    assertThat(contents(allowed.resolve("rows"))).containsExactly("NULL");
    assertThat(Sql.query(connection, "SELECT word FROM t WHERE id < 0")).containsExactly("in");
  }

  private void load(Path file) throws SQLException {
    Sql.run(connection, "LOAD DATA INFILE '" + file + "' INTO TABLE t");
  }

  private List<String> contents(Path file) throws SQLException {
    return Sql.query(connection, "SELECT LOAD_FILE('" + file + "')");
  }

  /** The numbers are MySQL's: the collation, and the length. */
  @ParameterizedTest
  @CsvSource({"binary, 63, 20", "NULL, 255, 80"})
  void textIsLabelledAsTheClientAsks(String results, int collation, long length)
      throws SQLException {
    Sql.run(connection, "SET character_set_results = " + results);
    java.sql.ResultSetMetaData columns =
        connection.createStatement().executeQuery("SELECT word FROM t LIMIT 1").getMetaData();
    Field word = ((com.mysql.cj.jdbc.result.ResultSetMetaData) columns).getFields()[0];
    assertThat(word.getCollationIndex()).isEqualTo(collation);
    assertThat(word.getLength()).isEqualTo(length);
  }
}
