package dev.quarry.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigInteger;
import java.sql.BatchUpdateException;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StatementsTest extends BothDrivers {
  private Connection withTable(Through driver, String... options) throws SQLException {
    Connection connection = connect(driver, options);
    run(
        connection,
        "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(5) UNIQUE)",
        "INSERT INTO t (v) VALUES ('a'), ('b'), ('c')");
    return connection;
  }

  private static String failure(ThrowingCallable call) {
    return describe(catchThrowableOfType(SQLException.class, call));
  }

  @ParameterizedTest
  @EnumSource
  void errorsHaveStandardClassesAndMySqlsNumbers(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    Statement statement = connection.createStatement();
    assertThat(failure(() -> statement.execute("SELEC 1")))
        .isEqualTo("SQLSyntaxErrorException 42000 1064");
    assertThat(failure(() -> statement.execute("SELECT * FROM u")))
        .isEqualTo("SQLSyntaxErrorException 42S02 1146");
    assertThat(failure(() -> statement.execute("INSERT INTO t VALUES (1, 'z')")))
        .isEqualTo("SQLIntegrityConstraintViolationException 23000 1062");
    assertThat(failure(() -> statement.execute("UPDATE t SET v = 'too long'")))
        .isEqualTo("DataTruncation 22001 1406");
    assertThat(failure(() -> statement.execute("SELECT (SELECT id FROM t)")))
        .isEqualTo("SQLException 21000 1242");
    assertThat(failure(() -> statement.execute("SET nothing = 1")))
        .isEqualTo("SQLException HY000 1193");
    assertThat(failure(() -> statement.executeQuery("DELETE FROM t")))
        .isEqualTo("SQLException S1009 0");
    assertThat(failure(() -> statement.executeQuery("WITH one AS (SELECT 1) DELETE FROM t")))
        .isEqualTo("SQLException S1009 0");
    assertThat(failure(() -> statement.executeUpdate("SELECT 1")))
        .isEqualTo("SQLException 01S03 0");
    assertThat(failure(() -> connection.prepareStatement("SELECT ?").execute()))
        .isEqualTo("SQLException 07001 0");
    assertThat(failure(() -> connection.prepareStatement("SELECT ?").setInt(2, 0)))
        .isEqualTo("SQLException S1009 0");
    assertThat(failure(connection::commit)).isEqualTo("SQLException null 0");
    ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM t");
    assertThat(failure(() -> rows.getInt(1))).isEqualTo("SQLException S1000 0");
    assertThat(failure(() -> rows.findColumn("x"))).isEqualTo("SQLSyntaxErrorException 42S22 0");
    assertThat(rows(rows)).containsExactly("3");
    connection.close();
    assertThat(failure(rows::next)).isEqualTo("SQLException S1000 0");
    assertThat(failure(() -> statement.execute("DO 1"))).isEqualTo("SQLException S1009 0");
    assertThat(failure(connection::createStatement))
        .isEqualTo("SQLNonTransientConnectionException 08003 0");
  }

  @ParameterizedTest
  @EnumSource
  void keysAndCounts(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    Statement statement = connection.createStatement();
    assertThat(statement.executeUpdate("UPDATE t SET v = v")).isEqualTo(3);

    statement.executeUpdate(
        "INSERT INTO t (v) VALUES ('d'), ('e')", Statement.RETURN_GENERATED_KEYS);
    assertThat(rows(statement.getGeneratedKeys())).containsExactly("4", "5");
    assertThat(statement.executeUpdate("REPLACE INTO t (v) VALUES ('d')", new String[] {"id"}))
        .isEqualTo(2);
    ResultSet keys = statement.getGeneratedKeys();
    assertThat(keys.next()).isTrue();
    assertThat(keys.getObject("GENERATED_KEY")).isEqualTo(BigInteger.valueOf(6));
    // Connector/J makes up a second key for the row that was replaced.
    assertThat(keys.next()).isEqualTo(driver == Through.CONNECTOR_J);
  }

  @ParameterizedTest
  @EnumSource
  void aBatchGoesOnAfterAFailure(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO t (v) VALUES (?)", Statement.RETURN_GENERATED_KEYS);
    for (boolean autocommit : new boolean[] {true, false}) {
      connection.setAutoCommit(autocommit);
      for (String value : List.of(autocommit ? "x" : "p", "a", autocommit ? "y" : "q")) {
        insert.setString(1, value);
        insert.addBatch();
      }
      BatchUpdateException failure =
          catchThrowableOfType(BatchUpdateException.class, insert::executeBatch);
      assertThat(failure.getUpdateCounts()).containsExactly(1, Statement.EXECUTE_FAILED, 1);
      assertThat(failure.getErrorCode()).isEqualTo(1062);
    }
    assertThat(query(connection, "SELECT v FROM t ORDER BY id"))
        .containsExactly("a", "b", "c", "x", "y", "p", "q");
    for (String value : List.of("m", "n")) {
      insert.setString(1, value);
      insert.addBatch();
    }
    assertThat(insert.executeBatch()).containsExactly(1, 1);
    assertThat(rows(insert.getGeneratedKeys()))
        .isEqualTo(query(connection, "SELECT id FROM t WHERE v IN ('m', 'n') ORDER BY v"));
    assertThat(insert.executeBatch()).isEmpty();
  }

  /** Quarry's driver runs most of these rows in groups. */
  @ParameterizedTest
  @EnumSource
  void aLongBatchActsRowByRow(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t (v) VALUES (?)");
    int[] expected = new int[200];
    for (int i = 0; i < expected.length; i++) {
      insert.setString(1, i == 70 ? "v69" : i == 120 ? null : "v" + i);
      insert.addBatch();
      expected[i] = i == 70 ? Statement.EXECUTE_FAILED : 1;
    }
    assertThat(
            catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                .getUpdateCounts())
        .isEqualTo(expected);
    assertThat(query(connection, "SELECT COUNT(*), COUNT(v), MAX(id) = LAST_INSERT_ID() FROM t"))
        .containsExactly("202|201|1");
    assertThat(query(connection, "SELECT v FROM t ORDER BY id LIMIT 3, 2"))
        .containsExactly("v0", "v1");
  }

  @ParameterizedTest
  @EnumSource
  void transactionsAndSavepoints(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    Connection other = connect(driver);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    assertThat(query(connection, "SELECT @@transaction_isolation"))
        .containsExactly("READ-COMMITTED");
    connection.setAutoCommit(false);
    run(connection, "DELETE FROM t WHERE id = 1");
    Savepoint point = connection.setSavepoint();
    run(connection, "DELETE FROM t");
    connection.rollback(point);
    run(other, "SET innodb_lock_wait_timeout = 1");
    assertThat(failure(() -> run(other, "DELETE FROM t")))
        .isEqualTo("SQLTransactionRollbackException 40001 1205");
    connection.commit();
    run(connection, "DELETE FROM t");
    connection.close();
    assertThat(query(other, "SELECT v FROM t ORDER BY id FOR UPDATE")).containsExactly("b", "c");
  }

  @ParameterizedTest
  @EnumSource
  void markersStandWhereverLiteralsMay(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    // Connector/J learns of the mode only when it connects.
    for (String mode :
        driver == Through.EMBEDDED ? List.of("", "NO_BACKSLASH_ESCAPES") : List.of("")) {
      run(connection, "SET sql_mode = '" + mode + "'");
      PreparedStatement comment = connection.prepareStatement("ALTER TABLE t /* ? */ COMMENT ?");
      comment.setString(1, mode + "\\'; --");
      comment.execute();
      assertThat(
              query(
                  connection,
                  "SELECT TABLE_COMMENT FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE()"))
          .containsExactly(mode + "\\'; --");
    }
    run(connection, "SET sql_mode = DEFAULT");
    PreparedStatement grouped =
        connection.prepareStatement(
            "SELECT CONCAT(v, ?), '?' FROM t GROUP BY CONCAT(v, ?) ORDER BY 1 LIMIT ?");
    grouped.setString(1, "!");
    grouped.setString(2, "!");
    grouped.setInt(3, 2);
    assertThat(rows(grouped.executeQuery())).containsExactly("a!|?", "b!|?");
  }

  @ParameterizedTest
  @EnumSource
  void aPreparedTextFollowsTheSchemaAndTheCatalog(Through driver) throws SQLException {
    Connection connection = withTable(driver);
    assertThat(firstRow(connection)).containsExactly("1|a");
    run(connection, "ALTER TABLE t ADD w INT DEFAULT 7");
    assertThat(firstRow(connection)).containsExactly("1|a|7");
    connection.setCatalog("mysql");
    assertThat(failure(() -> firstRow(connection))).isEqualTo("SQLSyntaxErrorException 42S02 1146");
  }

  private static List<String> firstRow(Connection connection) throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT * FROM t WHERE id = ?");
    query.setInt(1, 1);
    return rows(query.executeQuery());
  }

  @ParameterizedTest
  @EnumSource
  void escapes(Through driver) throws SQLException {
    assertThat(
            query(
                withTable(driver),
                "SELECT {fn UCASE(a.v)}, {d '2024-02-29'}, '{d}' FROM {oj t a LEFT OUTER JOIN t b ON b.id = 0} WHERE a.id = 1"))
        .containsExactly("A|2024-02-29|{d}");
  }

  @ParameterizedTest
  @EnumSource
  void scrollingAndRowLimits(Through driver) throws SQLException {
    Statement statement =
        withTable(driver)
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    statement.setMaxRows(2);
    ResultSet rows = statement.executeQuery("SELECT v FROM t ORDER BY id");
    assertThat(rows.isBeforeFirst()).isTrue();
    assertThat(rows.last() && rows.isLast()).isTrue();
    assertThat(rows.getRow() + rows.getString("t.v")).isEqualTo("2b");
    assertThat(rows.previous() && rows.isFirst()).isTrue();
    assertThat(rows.absolute(3)).isFalse();
    assertThat(rows.isAfterLast()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void streamedRows(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(connection, "SET cte_max_recursion_depth = 10000");
    Statement statement = connection.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    String sql =
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT i FROM n";
    assertThat(rows(statement.executeQuery(sql)))
        .isEqualTo(IntStream.rangeClosed(1, 5000).mapToObj(Integer::toString).toList());
    statement.executeQuery(sql).close();
    statement.setFetchSize(100);
    ResultSet rows = statement.executeQuery(sql);
    assertThat(rows.next()).isTrue();
    assertThat(query(connection, "SELECT 7")).containsExactly("7");
    assertThat(rows.getInt(1)).isEqualTo(1);
    assertThat(rows(rows)).hasSize(4999).endsWith("5000");
  }

  @ParameterizedTest
  @EnumSource
  void timeOutAndCancel(Through driver) throws Exception {
    Connection watcher = withTable(driver);
    Statement statement = connect(driver).createStatement();
    statement.setQueryTimeout(1);
    assertThat(failure(() -> statement.execute("SELECT SLEEP(60)")))
        .isEqualTo("SQLTimeoutException null 0");
    statement.setQueryTimeout(0);
    run(watcher, "BEGIN", "DELETE FROM t");
    Future<String> outcome =
        CompletableFuture.supplyAsync(() -> failure(() -> statement.execute("DELETE FROM t")));

    while (query(
            watcher, "SELECT 1 FROM information_schema.PROCESSLIST WHERE INFO = 'DELETE FROM t'")
        .isEmpty()) {
      Thread.sleep(5);
    }
    statement.cancel();
    // In Connector/J, the server's error 1317 races with the driver's own.
    assertThat(outcome.get()).startsWith("SQLNonTransientException ");
    statement.cancel();
    assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource
  void severalResultsAndWarnings(Through driver) throws SQLException {
    Statement statement = withTable(driver, "allowMultiQueries=true").createStatement();
    assertThat(statement.execute("DELETE FROM t WHERE id > 1; SELECT v FROM t")).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    assertThat(statement.getMoreResults()).isTrue();
    assertThat(rows(statement.getResultSet())).containsExactly("a");
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    statement.execute("SELECT 1 / 0");
    assertThat(statement.getWarnings().getErrorCode()).isEqualTo(1365);
    assertThat(failure(() -> run(connect(driver), "DO 1; DO 2")))
        .isEqualTo("SQLSyntaxErrorException 42000 1064");
  }

  @ParameterizedTest
  @EnumSource
  void largeObjects(Through driver) throws Exception {
    Connection connection = connect(driver);
    run(connection, "CREATE TABLE t (b LONGBLOB, c LONGTEXT)");
    byte[] bytes = new byte[200_000];
    new Random(1).nextBytes(bytes);
    Blob blob = connection.createBlob();
    blob.setBytes(1, bytes);
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
    insert.setBlob(1, blob);
    insert.setCharacterStream(2, new java.io.StringReader("é".repeat(100_000)));
    insert.execute();
    ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM t");
    assertThat(rows.next()).isTrue();
    assertThat(rows.getBinaryStream(1).readAllBytes()).isEqualTo(bytes);
    assertThat(rows.getBlob(1).getBytes(2, 3)).isEqualTo(Arrays.copyOfRange(bytes, 1, 4));
    assertThat(rows.getClob(2).length()).isEqualTo(100_000);
  }

  @ParameterizedTest
  @EnumSource
  void aMomentGivesItsOwnDateAndTime(Through driver) throws SQLException {
    Connection connection = connect(driver);
    run(connection, "CREATE TABLE t (d DATE, t TIME(6))");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
    insert.setObject(1, LocalDateTime.parse("2024-02-29T23:59:59.999999999"), java.sql.Types.DATE);
    insert.setObject(2, LocalDateTime.parse("2024-02-29T10:00:00.25"), java.sql.Types.TIME);
    insert.execute();
    assertThat(query(connection, "SELECT CONCAT(d, ' ', t) FROM t"))
        .containsExactly("2024-02-29 10:00:00.250000");
  }
}
