package dev.quarry.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each test runs with statements that the driver fills in, and with ones that the server prepares.
 */
class PreparedStatementsTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server = new TestServer(directory, TestServer.DEFAULTS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Connection connect(boolean onServer, String... properties) throws SQLException {
    Connection connection =
        server.connect(
            "useServerPrepStmts=" + onServer,
            "emulateUnsupportedPstmts=false",
            String.join("&", properties));
    Sql.useFreshDatabase(connection, "prepared");
    return connection;
  }

  private static List<String> query(PreparedStatement statement, @Nullable Object... values)
      throws SQLException {
    Sql.bind(statement, values);
    List<String> column = new ArrayList<>();
    try (ResultSet result = statement.executeQuery()) {
      while (result.next()) {
        column.add(String.valueOf(result.getString(1)));
      }
    }
    return column;
  }

  @Test
  void aLimitMayBeSentAsAString() throws SQLException {
    try (Connection connection = connect(true)) {
      Sql.run(
          connection, "CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (3)");
      try (PreparedStatement page =
          connection.prepareStatement("SELECT id FROM t ORDER BY id LIMIT ?, ?")) {
        assertThat(query(page, "0", "1")).containsExactly("1");
        assertThat(query(page, "1", "2")).containsExactly("2", "3");
        assertThat(query(page, 2, 1)).containsExactly("3");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyTypeComesBackAsItWasSent(boolean onServer) throws SQLException {
    Map<String, List<Object>> samples = new LinkedHashMap<>();
    samples.put("TINYINT", List.of(Byte.MIN_VALUE, Byte.MAX_VALUE));
    samples.put("SMALLINT", List.of(Short.MIN_VALUE, Short.MAX_VALUE));
    samples.put("MEDIUMINT", List.of(-8_388_608, 8_388_607));
    samples.put("INT", List.of(Integer.MIN_VALUE, 0, Integer.MAX_VALUE));
    samples.put("INT UNSIGNED", List.of(0L, 4_294_967_295L));
    samples.put("BIGINT", List.of(Long.MIN_VALUE, Long.MAX_VALUE));
    samples.put(
        "BIGINT UNSIGNED", List.of(BigDecimal.ZERO, new BigDecimal("18446744073709551615")));
    samples.put("BOOLEAN", List.of(false, true));
    samples.put("DECIMAL(10,2)", List.of(new BigDecimal("-0.05"), new BigDecimal("99999999.99")));
    samples.put(
        "DECIMAL(40,10)", List.of(new BigDecimal("-123456789012345678901234567890.0123456789")));
    samples.put("FLOAT", List.of(-1.5f, 1024.25f));
    samples.put("DOUBLE", List.of(0.1, -1e300, Math.PI));
    samples.put("DATE", List.of(LocalDate.of(1600, 2, 29), LocalDate.of(9999, 12, 31)));
    samples.put(
        "DATETIME(6)",
        List.of(
            LocalDateTime.of(2024, 2, 29, 0, 0),
            LocalDateTime.of(1999, 12, 31, 23, 59, 59, 999_999_000)));
    samples.put("TIME(3)", List.of(LocalTime.MIDNIGHT, LocalTime.of(23, 59, 58, 123_000_000)));
    samples.put("CHAR(5)", List.of("", "a'b\\"));
    samples.put("VARCHAR(300)", List.of("żółw 🐢", "x".repeat(300)));
    samples.put("TEXT", List.of("line\nbreak\0".repeat(5000)));
    samples.put("VARBINARY(4)", List.of(new byte[0], new byte[] {0, -1, '\'', -128}));
    samples.put("BLOB", List.of(new byte[60_000]));
    try (Connection connection = connect(onServer)) {
      for (Map.Entry<String, List<Object>> sample : samples.entrySet()) {
        Sql.run(
            connection,
            "DROP TABLE IF EXISTS t",
            "CREATE TABLE t (id INT PRIMARY KEY, v " + sample.getKey() + ")");
        for (Object value : sample.getValue()) {
          Sql.update(connection, "REPLACE INTO t VALUES (1, ?), (2, ?)", value, null);
          try (PreparedStatement select =
              connection.prepareStatement("SELECT v FROM t WHERE v = ? OR v IS NULL ORDER BY id")) {
            Sql.bind(select, value);
            ResultSet result = select.executeQuery();
            assertThat(result.next()).isTrue();
            assertThat((Object) result.getObject(1, value.getClass()))
                .as(sample.getKey())
                .isEqualTo(value);
            assertThat(result.next()).isTrue();
            assertThat(result.getObject(1)).isNull();
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aParameterMayChangeItsType(boolean onServer) throws SQLException {
    try (Connection connection = connect(onServer)) {
      Sql.run(
          connection, "CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (3)");
      try (PreparedStatement equal = connection.prepareStatement("SELECT id FROM t WHERE id = ?");
          PreparedStatement above =
              connection.prepareStatement("SELECT id FROM t WHERE id > ? ORDER BY id")) {
        for (int round = 0; round < 2; round++) {
          assertThat(query(equal, 1)).containsExactly("1");
          assertThat(query(equal, "2")).containsExactly("2");
          assertThat(query(equal, 3.0)).containsExactly("3");
          assertThat(query(equal, new BigDecimal("2.5"))).isEmpty();
          assertThat(query(equal, (Object) null)).isEmpty();
          assertThat(query(equal, (1L << 32) + 1)).isEmpty();
          assertThat(query(above, 2)).containsExactly("3");
          assertThat(query(above, new BigDecimal("1.5"))).containsExactly("2", "3");
          assertThat(query(above, -1e30)).containsExactly("1", "2", "3");
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCachedPlanServesOtherValuesAndFollowsTheSchema(boolean onServer) throws SQLException {
    try (Connection connection = connect(onServer);
        Connection other = server.connect()) {
      Sql.run(
          connection,
          "CREATE TABLE t (id INT PRIMARY KEY, k INT, name CHAR(3))",
          "INSERT INTO t VALUES (1, 10, 'one'), (2, 20, 'two')");
      try (PreparedStatement select =
          connection.prepareStatement("SELECT name FROM t WHERE id = ? AND k >= ?")) {
        assertThat(query(select, 1, 10)).containsExactly("one");
        assertThat(query(select, 2, 10)).containsExactly("two");
        assertThat(query(select, 1, 11)).isEmpty();
        Sql.run(other, "USE prepared", "CREATE INDEX by_k ON t (k)");
        assertThat(query(select, 2, 20)).containsExactly("two");
        Sql.run(other, "DROP TABLE t");
        assertThat(Sql.errorOf(() -> query(select, 1, 10))).isEqualTo(1146);
        Sql.run(
            other,
            "CREATE TABLE t (name DECIMAL(3,1), k INT, id BIGINT PRIMARY KEY)",
            "INSERT INTO t VALUES (0.5, 10, 1)");
        assertThat(query(select, 1, 10)).containsExactly("0.5");
        Sql.run(other, "TRUNCATE t");
        assertThat(query(select, 1, 10)).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBatchReportsItsCountsAndKeys(boolean onServer) throws SQLException {
    for (boolean rewritten : List.of(false, true)) {
      try (Connection connection =
          connect(
              onServer, "rewriteBatchedStatements=" + rewritten, "emulateUnsupportedPstmts=true")) {
        Sql.run(
            connection,
            "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT) AUTO_INCREMENT = 7");
        try (PreparedStatement insert =
                connection.prepareStatement(
                    "INSERT INTO t (v) VALUES (?)", Statement.RETURN_GENERATED_KEYS);
            PreparedStatement update =
                connection.prepareStatement("UPDATE t SET v = v + 10 WHERE id < ?")) {
          for (int v = 0; v < 5; v++) {
            Sql.bind(insert, v);
            insert.addBatch();
            Sql.bind(update, 7 + v);
            update.addBatch();
          }
          assertThat(insert.executeBatch()).hasSize(5);
          assertThat(Sql.rows(insert.getGeneratedKeys()))
              .containsExactly("7", "8", "9", "10", "11");
          assertThat(update.executeBatch()).containsExactly(0, 1, 2, 3, 4);
        }
        assertThat(Sql.query(connection, "SELECT v FROM t ORDER BY id"))
            .containsExactly("40", "31", "22", "13", "4");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedStatementLeavesNothingBehind(boolean onServer) throws SQLException {
    try (Connection connection = connect(onServer)) {
      Sql.run(connection, "CREATE TABLE t (id INT PRIMARY KEY, u TINYINT NOT NULL UNIQUE)");
      String insert = "INSERT INTO t VALUES (2, 2), (?, ?)";
      for (boolean autocommit : List.of(true, false)) {
        connection.setAutoCommit(autocommit);
        Sql.run(connection, "DELETE FROM t", "INSERT INTO t VALUES (1, 1), (5, 100)");
        assertThat(Sql.errorOf(() -> Sql.update(connection, insert, 1, 3))).isEqualTo(1062);
        assertThat(Sql.errorOf(() -> Sql.update(connection, insert, 3, 1))).isEqualTo(1062);
        assertThat(Sql.errorOf(() -> Sql.update(connection, insert, 3, 128))).isEqualTo(1264);
        assertThat(Sql.errorOf(() -> Sql.update(connection, insert, 3, null))).isEqualTo(1048);
        assertThat(Sql.errorOf(() -> Sql.update(connection, "UPDATE t SET u = u + ?", 50)))
            .isEqualTo(1264);
        assertThat(Sql.errorOf(() -> Sql.update(connection, "UPDATE t SET missing = ?", 1)))
            .isEqualTo(1054);
        assertThat(Sql.errorOf(() -> Sql.update(connection, "UPDATE t SET = ?", 1)))
            .isEqualTo(1064);
        assertThat(Sql.query(connection, "SELECT * FROM t ORDER BY id"))
            .containsExactly("1|1", "5|100");
        assertThat(Sql.query(connection, "SELECT u FROM t WHERE u IN (1, 2, 51)"))
            .containsExactly("1");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRepeatedQueryOfSettingsFollowsThem(boolean onServer) throws SQLException {
    try (Connection connection = connect(onServer);
        PreparedStatement select =
            connection.prepareStatement("SELECT @@session.lock_wait_timeout")) {
      for (String seconds : List.of("5", "6", "7")) {
        Sql.run(connection, "SET lock_wait_timeout = " + seconds);
        assertThat(query(select)).containsExactly(seconds);
        assertThat(query(select)).containsExactly(seconds);
      }
    }
  }
}
