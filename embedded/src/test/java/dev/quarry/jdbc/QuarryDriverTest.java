package dev.quarry.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.api.Quarry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuarryDriverTest {
  @TempDir Path directory;

  private static String first(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : null;
    }
  }

  @Test
  void aMemoryDatabaseLastsUntilItIsShutDown() throws SQLException {
    String url = "jdbc:quarry:mem:lasting";
    try (Connection connection = DriverManager.getConnection(url, "sa", "")) {
      assertThat(connection.getCatalog()).isEqualTo("lasting");
      assertThat(connection.getMetaData().getURL()).isEqualTo(url + "?dialect=:mysql:");
      DriverManager.getConnection(connection.getMetaData().getURL()).close();
      first(connection, "CREATE TABLE t (i INT)");
      first(connection, "SET GLOBAL max_connections = 7");
    }
    try (Connection same = new QuarryDataSource(url).getConnection();
        Connection other = DriverManager.getConnection("jdbc:quarry:mem:other?database=lasting")) {
      assertThat(first(same, "SHOW TABLES")).isEqualTo("t");
      assertThat(first(other, "SHOW TABLES")).isNull();
      assertThat(first(other, "SELECT @@max_connections")).isNotEqualTo("7");
      first(other, "SHUTDOWN");
      QuarryDriver.shutDown(url);
      assertThat(same.isClosed() && other.isClosed()).isTrue();
      try (Connection fresh = DriverManager.getConnection(url)) {
        assertThat(first(fresh, "SHOW TABLES")).isNull();
        first(fresh, "SHUTDOWN");
      }
    }
  }

  @Test
  void aDirectoryIsReleasedWithItsLastConnection() throws SQLException {
    try (Connection one =
            DriverManager.getConnection("jdbc:quarry:file:" + directory + "/new?database=a%20b");
        Connection two = DriverManager.getConnection("jdbc:quarry:file:" + directory + "/./new/")) {
      first(one, "CREATE TABLE t SELECT 42 AS i");
      one.close();
      assertThat(first(two, "SELECT i FROM `a b`.t")).isEqualTo("42");
      assertThatThrownBy(() -> Quarry.open(directory.resolve("new")))
          .hasMessageContaining("is in use");
    }
    try (Quarry quarry = Quarry.open(directory.resolve("new"))) {
      assertThat(quarry.connect("a b").execute("DELETE FROM t")).isEqualTo(1);
      assertThatThrownBy(
              () -> DriverManager.getConnection("jdbc:quarry:file:" + directory + "/new"))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("is in use");
    }
  }

  @Test
  void aKilledConnectionDoesNotHoldItsDirectory() throws SQLException {
    String url = "jdbc:quarry:file:" + directory;
    Connection victim = DriverManager.getConnection(url);
    try (Connection killer = DriverManager.getConnection(url)) {
      first(killer, "KILL " + first(victim, "SELECT CONNECTION_ID()"));
    }
    Quarry.open(directory).close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL %s", "CREATE EVENT e ON SCHEDULE AT CURRENT_TIMESTAMP DO KILL %s"})
  @Timeout(60)
  void aDirectoryIsReleasedWhenItsLastConnectionIsKilled(String kill) throws Exception {
    Connection last = DriverManager.getConnection("jdbc:quarry:file:" + directory + "?database=d");
    String id = first(last, "SELECT CONNECTION_ID()");
    try {
      first(last, kill.formatted(id));
    } catch (SQLException e) {
      assertThat(e.getErrorCode()).isEqualTo(1317);
    }
    while (true) {
      try {
        Quarry.open(directory).close();
        break;
      } catch (SQLException e) {
        assertThat(e.getMessage()).contains("is in use");
        Thread.sleep(5);
      }
    }
    assertThat(last.isClosed()).isTrue();
  }

  /** SLEEP ends without an error when it is stopped, so the next statement has to notice. */
  @Test
  void aTimeOutStopsTheRestOfAScript() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:quarry:mem:script?allowMultiQueries=true");
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("SET @a = 1; DO SLEEP(60); SET @a = 2"))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(first(connection, "SELECT @a")).isEqualTo("1");
      first(connection, "SHUTDOWN");
    }
  }

  @Test
  void badUrlsNameTheirCause() throws IOException {
    Path file = Files.createFile(directory.resolve("file"));
    Map.of(
            "disk:x",
            "neither",
            "mem:",
            "neither",
            "mem:x;MODE=MySQL",
            "semicolon",
            "mem:x?databse=y",
            "databse is not one of",
            "mem:x?memoryMegabytes=0",
            "cannot be '0'",
            "mem:x?database=%",
            "%25",
            "file:" + file + "/data",
            "cannot be used")
        .forEach(
            (url, cause) ->
                assertThatThrownBy(() -> DriverManager.getConnection("jdbc:quarry:" + url))
                    .isInstanceOf(SQLNonTransientConnectionException.class)
                    .hasMessageContaining(cause));
  }

  @Test
  void aKilledConnectionGivesUpItsLocks() throws SQLException {
    try (Connection victim = DriverManager.getConnection("jdbc:quarry:mem:kill");
        Connection killer = DriverManager.getConnection("jdbc:quarry:mem:kill")) {
      first(victim, "DO GET_LOCK('x', 0)");
      first(killer, "KILL " + first(victim, "SELECT CONNECTION_ID()"));
      assertThat(first(killer, "SELECT GET_LOCK('x', 0)")).isEqualTo("1");
      assertThat(victim.isValid(0)).isFalse();
      assertThatThrownBy(() -> killer.prepareCall("{call p()}").execute())
          .hasMessageContaining("PROCEDURE kill.p does not exist");
      first(killer, "SHUTDOWN");
    }
  }
}
