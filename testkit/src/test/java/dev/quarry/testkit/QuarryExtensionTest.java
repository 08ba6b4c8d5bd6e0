package dev.quarry.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

class QuarryExtensionTest {
  private static final AtomicInteger migrations = new AtomicInteger();

  @RegisterExtension
  static final QuarryExtension quarry =
      new QuarryExtension(
          template -> {
            migrations.incrementAndGet();
            try (Connection connection = template.getConnection()) {
              connection
                  .createStatement()
                  .execute("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT, KEY (v))");
            }
          });

  @BeforeAll
  static void seed(Connection template) throws SQLException {
    template.createStatement().execute("INSERT INTO t (v) VALUES (7)");
  }

  private static String ids(Connection connection) throws SQLException {
    try (connection;
        ResultSet rows =
            connection
                .createStatement()
                .executeQuery("SELECT GROUP_CONCAT(id ORDER BY id) FROM t WHERE v = 7")) {
      rows.next();
      return rows.getString(1);
    }
  }

  @RepeatedTest(3)
  void eachTestStartsFromTheTemplate(
      Connection connection, DataSource source, TestDatabase database) throws SQLException {
    connection.createStatement().execute("INSERT INTO t (v) VALUES (7)");
    connection.createStatement().execute("CREATE TABLE u (i INT)");
    assertThat(ids(source.getConnection())).isEqualTo("1,2");
    assertThat(ids(quarry.dataSource().getConnection())).isEqualTo("1,2");
    assertThat(ids(DriverManager.getConnection(database.mysqlUrl()))).isEqualTo("1,2");
    assertThat(migrations).hasValue(1);
  }

  @Test
  void aClosedDatabaseIsNotOpenedAnew() throws SQLException {
    TestDatabase database = TestDatabase.create();
    DataSource source = database.dataSource();
    database.close();
    assertThatThrownBy(source::getConnection)
        .isInstanceOf(SQLException.class)
        .hasMessage("The database is closed");
  }

  @Nested
  class WithASourceFromItsConstructor {
    private final DataSource source;

    WithASourceFromItsConstructor(DataSource source) {
      this.source = source;
    }

    @RepeatedTest(2)
    void writesStayInTheTest() throws SQLException {
      source.getConnection().createStatement().execute("INSERT INTO t (v) VALUES (7)");
      assertThat(ids(source.getConnection())).isEqualTo("1,2");
    }
  }

  record Keeper(Connection connection) {}

  @RegisterExtension
  static final BeforeAllCallback aConstructorGetsNoConnection =
      context ->
          assertThatThrownBy(
                  () ->
                      context
                          .getExecutableInvoker()
                          .invoke(Keeper.class.getDeclaredConstructors()[0]))
              .hasMessageContaining("Take a DataSource");
}
