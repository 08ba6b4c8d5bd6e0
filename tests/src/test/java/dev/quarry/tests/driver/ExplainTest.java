package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  private static final String REPORT =
      "SELECT b.g, COUNT(*) FROM t a JOIN t b ON a.g = b.v WHERE a.v + b.g <> 99 GROUP BY b.g ORDER BY 2, 1";

  private static TestServer server;
  private static Connection connection;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException, SQLException {
    server = new TestServer(directory, TestServer.SPILLING);
    connection = server.connect();
    Sql.useFreshDatabase(connection, "explained");
    Sql.run(
        connection,
        "CREATE TABLE t (id INT PRIMARY KEY, g INT, v INT)",
        "INSERT INTO t VALUES (1, 1, 1), (2, 1, 2), (3, 2, 3), (4, 3, 4), (5, 4, 5)");
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  private static String line(List<String> lines, String operator) {
    return lines.stream().filter(line -> line.contains("-> " + operator)).findFirst().orElseThrow();
  }

  @Test
  void analyzeCountsEachOperatorsRowsAndSpills() throws SQLException {
    List<String> lines = Sql.query(connection, "EXPLAIN ANALYZE " + REPORT);
    assertThat(line(lines, "Sort")).containsPattern("\\(actual rows=3 time=\\d+\\.\\d+ms");
    assertThat(line(lines, "HashJoin")).contains("actual rows=5 ", "lanes=3", "spill=");
    assertThat(line(lines, "TableScan"))
        .contains("actual rows=5 ", "lanes=3")
        .doesNotContain("spill=");
  }

  @Test
  void analyzeShowsMemoryLoopsAndWhatNeverRan() throws SQLException {
    assertThat(
            line(
                Sql.query(
                    connection,
                    "EXPLAIN ANALYZE SELECT REPEAT('x', 500000 + id) r FROM t WHERE id = 1 UNION ALL SELECT 'y' ORDER BY r"),
                "Sort"))
        .contains("memory=");
    assertThat(
            line(
                Sql.query(
                    connection,
                    "EXPLAIN ANALYZE SELECT (SELECT v FROM t i WHERE i.id > o.g ORDER BY id LIMIT 1) FROM t o"),
                "RangeScan"))
        .contains("loops=5");
    assertThat(
            line(
                Sql.query(connection, "EXPLAIN ANALYZE SELECT v FROM t WHERE id = 1 LIMIT 0"),
                "PointGet"))
        .endsWith("(never executed)");
  }

  @Test
  void negationsReadAnIndexWhereTheyLeaveFewRows() throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE task (id INT PRIMARY KEY, state CHAR(4), ended DATE, KEY (state), KEY (ended))",
        "INSERT INTO task WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900)"
            + " SELECT i, IF(i = 7, 'new', 'done'), IF(i = 8, '2024-01-01', NULL) FROM n",
        "ANALYZE TABLE task");
    String explain = "EXPLAIN SELECT * FROM task WHERE ";
    assertThat(line(Sql.query(connection, explain + "ended IS NOT NULL"), "IndexLookup"))
        .contains("ended is not NULL");
    assertThat(line(Sql.query(connection, explain + "state NOT IN ('new', 'done')"), "IndexLookup"))
        .contains("state < 'done'", "state > 'done'");
    assertThat(Sql.query(connection, explain + "state <> 'new'"))
        .noneMatch(line -> line.contains("ranges"));
  }

  @Test
  void analyzeRefusesAWriteAndPassesOnAFailure() throws SQLException {
    assertThatThrownBy(() -> Sql.run(connection, "EXPLAIN ANALYZE DELETE FROM t"))
        .hasMessageContaining("EXPLAIN ANALYZE of a write");
    assertThatThrownBy(() -> Sql.run(connection, "EXPLAIN ANALYZE SELECT EXP(v * 1000) FROM t"))
        .hasMessageContaining("out of range");
    assertThat(Sql.query(connection, "SELECT COUNT(*) FROM t")).containsExactly("5");
  }

  @Test
  void pipelinesEndWhereAnOperatorNeedsAllItsInput() throws SQLException {
    List<String> lines = Sql.query(connection, "EXPLAIN FORMAT=PIPELINE " + REPORT);
    assertThat(lines)
        .containsSubsequence(
            "Pipeline 1 (3 lanes)",
            "   -> Build hash table",
            "Pipeline 2 (3 lanes)",
            "   -> Repartition for HashAgg",
            "Pipeline 3 (3 lanes)",
            "   -> Collect for Sort",
            "Pipeline 4 (1 lane)",
            "   -> Result");
    assertThat(line(lines, "HashJoin")).endsWith("probing pipeline 1");
  }

  @Test
  void dotKeepsAStatementsTextInsideItsLabels() throws SQLException {
    List<String> lines =
        Sql.query(
            connection,
            "EXPLAIN FORMAT=DOT SELECT id AS `a\"];\n\\` FROM t WHERE CONCAT(v) = '\"\\\\'");
    assertThat(lines).startsWith("digraph plan {").endsWith("}").contains("  n1 -> n0;");
    assertThat(lines)
        .filteredOn(line -> line.contains("label"))
        .isNotEmpty()
        .allMatch(line -> line.matches("  n\\d+ \\[label=\"([^\"\\\\]|\\\\.)*\"];"));
  }
}
