package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.quarry.tests.ServerProcess;
import dev.quarry.tests.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A server process with 512 MB of heap, and 1,000 open connections, keeps answering: below each
 * limit with the right result, and past it with the limit's error. The process ends if it ever runs
 * out of heap.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SmallHeapTest {
  private static final int ROWS = 50_000;
  private static final List<Connection> BYSTANDERS = new ArrayList<>();

  private static ServerProcess server;

  private Connection connection;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException, SQLException {
    server = new ServerProcess(directory, 512);
    while (BYSTANDERS.size() < 1000) {
      BYSTANDERS.add(server.connect("sslMode=DISABLED"));
    }
    Sql.run(
        BYSTANDERS.get(0),
        "CREATE TABLE t (id INT PRIMARY KEY, k INT, v INT, s VARCHAR(9), KEY (k))",
        "INSERT INTO t VALUES " + chain("(#,#,#,'s#')", ",", ROWS));
  }

  @AfterAll
  static void stop() throws SQLException {
    try (ServerProcess ending = server) {
      for (Connection bystander : BYSTANDERS) {
        assertThat(Sql.query(bystander, "SELECT v FROM t WHERE id = 7")).containsExactly("7");
        bystander.close();
      }
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = server.connect("sslMode=DISABLED&netTimeoutForStreamingResults=2");
  }

  @AfterEach
  void othersAreAnswered() throws SQLException {
    assertThat(Sql.query(BYSTANDERS.get(1), "SELECT COUNT(*) FROM t")).containsExactly("" + ROWS);
    connection.close();
  }

  /** So many copies of a text, with their numbers in place of {@code #}. */
  private static String chain(String part, String separator, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> part.replace("#", "" + i))
        .collect(Collectors.joining(separator));
  }

  /** Connector/J would take seconds to look through the text, or refuse it itself. */
  private static int errorOfHuge(String sql) throws SQLException {
    try (Connection plain =
        DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + server.port() + "/?user=root")) {
      return Sql.errorOf(() -> Sql.run(plain, sql));
    }
  }

  private int errorOf(String... statements) {
    return Sql.errorOf(() -> Sql.run(connection, statements));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "id IN (%s)        | #                        | ,   | 100000 | 50000",
        "s IN (%s)         | 's#'                     | ,   | 100000 | 50000",
        "(k, v) IN (%s)    | (#, #)                   | ,   | 10000  | 10000",
        "%s                | k = #                    | OR  | 10000  | 10000",
        "%s                | s = 's#' AND v < 500     | OR  | 10000  | 500",
        "%s                | v BETWEEN #0 AND #1      | OR  | 10000  | 10000",
        "id < 5000 AND (%s)| v + 1 = -#               | OR  | 10000  | 0",
      })
  void takesLongConditions(String form, String part, String separator, int count, String passing)
      throws SQLException {
    String condition = form.replace("%s", chain(part, " " + separator + " ", count));
    assertThat(Sql.query(connection, "SELECT COUNT(*) FROM t WHERE " + condition))
        .containsExactly(passing);
  }

  @Test
  void joins61Tables() throws SQLException {
    String join = "SELECT COUNT(*) FROM t " + chain("JOIN t t# ON t#.id = t.k", " ", 60);
    assertThat(Sql.query(connection, join + " WHERE t.id < 100")).containsExactly("100");
    assertThat(errorOf(join + " JOIN t more")).isEqualTo(1116);
  }

  @Test
  void storesAValueOf20Megabytes() throws SQLException {
    String value = "0123456789".repeat(2 << 20);
    Sql.run(
        connection,
        "CREATE TABLE large (v LONGTEXT)",
        "INSERT INTO large VALUES ('" + value + "')");
    assertThat(Sql.query(connection, "SELECT v FROM large").equals(List.of(value))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INSERT INTO t (id) VALUES (1) | ,(1)",
        "SELECT 1                      | ,1",
        "SELECT 1 FROM t WHERE v       | =1 OR(v)",
        "(SELECT 1)                    | UNION(SELECT 1)",
      })
  void refusesAHugeStatement(String start, String part) throws SQLException {
    assertThat(errorOfHuge(start + part.repeat((40 << 20) / part.length()))).isEqualTo(1037);
  }

  @Test
  void refusesMorePreparedTextThanFits() throws SQLException {
    Sql.run(connection, "SET @text = CONCAT('SELECT 1 /*', SPACE(1000000), '*/')");
    assertThat(errorOf(chain("PREPARE s# FROM @text", ";", 600).split(";"))).isEqualTo(1037);
    Sql.run(connection, "DEALLOCATE PREPARE s0", "PREPARE again FROM @text");
    connection.unwrap(JdbcConnection.class).resetServerState();
  }

  @Test
  void holdsNothingForIdleConnectionsThatHaveSentMuch() throws SQLException {
    Sql.run(connection, "CREATE TABLE sink (id INT PRIMARY KEY, v LONGTEXT)");
    String insert = "REPLACE INTO sink VALUES (1, '" + "x".repeat(4 << 20) + "')";
    for (Connection bystander : BYSTANDERS.subList(0, 100)) {
      Sql.run(bystander, "BEGIN", insert, "ROLLBACK");
    }
    assertThat(Sql.query(connection, "SELECT COUNT(*) FROM sink")).containsExactly("0");
  }

  @Test
  void refusesPastTheOtherLimits() throws SQLException {
    assertThat(errorOf("SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000)))
        .isEqualTo(1473);
    assertThat(
            errorOf(
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n"))
        .isEqualTo(3636);
    assertThat(errorOf("SELECT /*+ MAX_EXECUTION_TIME(50) */ SUM(a.v ^ b.v) FROM t a, t b"))
        .isEqualTo(3024);
    assertThat(Sql.query(connection, "SELECT REPEAT('x', 1e9)")).containsExactly("NULL");
    Sql.run(connection, "SET GLOBAL max_connections = 1000");
    assertThat(Sql.errorOf(() -> server.connect(""))).isEqualTo(1040);
    Sql.run(connection, "SET GLOBAL max_connections = DEFAULT");
    assertThat(errorOfHuge("SELECT '" + "x".repeat(65 << 20) + "'")).isEqualTo(1153);
  }

  @Test
  void waitsForAClientThatStopsReading() throws Exception {
    Statement statement = connection.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);

    String id = Sql.query(connection, "SELECT CONNECTION_ID()").get(0);
    ResultSet terabytes = statement.executeQuery("SELECT REPEAT(a.s, 100), b.s FROM t a, t b");
    assertThat(terabytes.next()).isTrue();
    Connection other = BYSTANDERS.get(2);
    while (!Sql.query(other, "SELECT 1 FROM information_schema.PROCESSLIST WHERE ID = " + id)
        .isEmpty()) {
      assertThat(Sql.update(other, "UPDATE t SET k = id WHERE id = 1")).isEqualTo(1);
      Thread.sleep(50);
    }
    connection.abort(Runnable::run);
  }

  @Test
  void computesMoreLongStringsThanFitAtOnce() throws SQLException {
    assertThat(
            Sql.query(
                connection,
                "SELECT SUM(LENGTH(UPPER(REPEAT(s, 100000)))) FROM t WHERE id BETWEEN 1000 AND 2499"))
        .containsExactly("750000000");
    Statement statement = connection.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    long bytes = 0;
    try (ResultSet rows =
        statement.executeQuery("SELECT REPEAT(s, 1000000) FROM t WHERE id BETWEEN 100 AND 249")) {
      while (rows.next()) {
        bytes += rows.getBytes(1).length;
      }
    }
    assertThat(bytes).isEqualTo(600_000_000);
  }

  @Test
  void refusesStringsThatDoNotFitTheHeap() {
    assertThat(errorOf("SELECT " + chain("REPEAT('#', 4000000 + id)", ",", 100) + " FROM t"))
        .isEqualTo(1037);
    assertThat(errorOf("SELECT id FROM t WHERE MD5(REPEAT(s, 100000)) = ''")).isEqualTo(1037);
    assertThat(errorOf("SET @v = SPACE(4000000)", "SELECT " + chain("@v", ",", 200)))
        .isEqualTo(1037);
  }

  @Test
  void refusesMoreUserVariablesThanFit() throws SQLException {
    String[] assignments = chain("SET @v# = SPACE(4000000)", ";", 200).split(";");
    for (int round = 0; round < 3; round++) {
      try (Connection own = server.connect("sslMode=DISABLED")) {
        assertThat(Sql.errorOf(() -> Sql.run(own, assignments))).isEqualTo(1037);
        Sql.run(own, "SET @v0 = NULL", "SET @again = SPACE(4000000)");
        own.unwrap(JdbcConnection.class).resetServerState();
      }
    }
  }

  @Test
  void holdsNoLargeValuesForIdlePreparedStatements() throws SQLException {
    String value = "x".repeat(2 << 20);
    try (Connection own = server.connect("sslMode=DISABLED&useServerPrepStmts=true")) {
      for (int i = 0; i < 300; i++) {
        PreparedStatement statement =
            own.prepareStatement(
                "SELECT CONCAT(LENGTH(CONCAT(?, s)) + " + i + ") FROM t WHERE id = 1");
        statement.setString(1, value);
        assertThat(Sql.rows(statement.executeQuery()))
            .containsExactly("" + (value.length() + 2 + i));
      }
    }
  }
}
