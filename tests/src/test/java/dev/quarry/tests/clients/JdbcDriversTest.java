package dev.quarry.tests.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.tests.Sql;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One application on MariaDB's driver and on Connector/J, in each of their modes. */
class JdbcDriversTest extends ClientTest {
  private static final byte[] NOT_UTF8 = {0, '\'', '\\', (byte) 0xFF, (byte) 0xC3};

  @ParameterizedTest
  @CsvSource({
    "mariadb,''",
    "mariadb,&useServerPrepStmts=true&useCompression=true",
    "mysql,''",
    "mysql,&useInformationSchema=false&rewriteBatchedStatements=true",
  })
  void migratesWritesAndReadsBack(String driver, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(driver) + options)) {
      Sql.useFreshDatabase(connection, DATABASE);
      Sql.run(
          connection,
          "CREATE TABLE pit (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(20) NOT NULL UNIQUE, open BOOL DEFAULT TRUE)",
          "CREATE TABLE block (id BIGINT PRIMARY KEY AUTO_INCREMENT, pit INT, tons DECIMAL(5,1), mark BLOB)",
          "ALTER TABLE block MODIFY tons DECIMAL(7,2) DEFAULT 1.5, ADD cut DATETIME(6), ADD CONSTRAINT from_pit FOREIGN KEY (pit) REFERENCES pit (id) ON DELETE CASCADE");
      readsSchema(connection.getMetaData());
      writes(connection);
      readsTypes(connection);
      rollsBack(connection);
    }
  }

  private static void readsSchema(DatabaseMetaData schema) throws SQLException {
    assertThat(schema.getDatabaseProductName()).isEqualTo("MySQL");
    assertThat(columns(schema.getTables(DATABASE, null, "%", null), "TABLE_NAME", "TABLE_TYPE"))
        .containsExactly("block TABLE", "pit TABLE");
    assertThat(
            columns(
                schema.getColumns(DATABASE, null, "block", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "IS_NULLABLE",
                "IS_AUTOINCREMENT"))
        .containsExactly(
            "id BIGINT 19 NO YES",
            "pit INT 10 YES NO",
            "tons DECIMAL 7 YES NO",
            "mark BLOB 65535 YES NO",
            "cut DATETIME 26 YES NO");
    assertThat(columns(schema.getColumns(DATABASE, null, "block", "tons"), "COLUMN_DEF"))
        .containsExactly("1.50");
    assertThat(columns(schema.getPrimaryKeys(DATABASE, null, "pit"), "COLUMN_NAME"))
        .containsExactly("id");
    assertThat(
            columns(
                schema.getIndexInfo(DATABASE, null, "block", false, false),
                "INDEX_NAME",
                "COLUMN_NAME"))
        .containsExactly("PRIMARY id", "from_pit pit");
    // Connector/J lists a key twice here, on MySQL too.
    for (ResultSet keys :
        List.of(
            schema.getImportedKeys(DATABASE, null, "block"),
            schema.getExportedKeys(DATABASE, null, "pit"))) {
      assertThat(columns(keys, "FK_NAME", "FKCOLUMN_NAME", "PKTABLE_NAME", "DELETE_RULE"))
          .containsOnly("from_pit pit pit " + DatabaseMetaData.importedKeyCascade);
    }
  }

  private static void writes(Connection connection) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO pit (name) VALUES (?)", Statement.RETURN_GENERATED_KEYS)) {
      for (String name : List.of("Évora", "L'Aquila 🪨")) {
        insert.setString(1, name);
        insert.addBatch();
      }
      insert.executeBatch();
      assertThat(ids(insert.getGeneratedKeys())).containsExactly(1L, 2L);
    }
    Sql.update(
        connection,
        "INSERT INTO block VALUES (NULL, ?, ?, ?, ?)",
        2,
        new BigDecimal("3.25"),
        NOT_UTF8,
        LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4000));
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO block (pit, mark) VALUES (1, ?)")) {
      insert.setBinaryStream(1, new ByteArrayInputStream(NOT_UTF8));
      insert.executeUpdate();
    }
    try (PreparedStatement update =
        connection.prepareStatement("UPDATE pit SET open = TRUE WHERE id = ?")) {
      for (int id = 1; id <= 4; id++) {
        update.setInt(1, id);
        update.addBatch();
      }
      assertThat(update.executeBatch()).containsExactly(1, 1, 0, 0);
    }
    try (Statement statement =
            connection.createStatement(
                ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE);
        ResultSet row =
            statement.executeQuery("SELECT id, open AS working FROM pit p WHERE name = 'evora'")) {
      assertThat(row.next()).isTrue();
      row.updateBoolean("working", false);
      row.updateRow();
    }
    assertThat(Sql.query(connection, "SELECT name FROM pit WHERE NOT open"))
        .containsExactly("Évora");
  }

  private static void readsTypes(Connection connection) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT name, open, tons, mark, cut, b.id FROM pit p LEFT JOIN block b ON b.pit = p.id ORDER BY tons DESC LIMIT ?")) {
      query.setInt(1, 1);
      ResultSet row = query.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(
              List.of(
                  row.getObject(1),
                  row.getObject(2),
                  row.getObject(3),
                  row.getObject(5, LocalDateTime.class)))
          .containsExactly(
              "L'Aquila 🪨",
              true,
              new BigDecimal("3.25"),
              LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4000));
      assertThat(row.getBytes(4)).isEqualTo(NOT_UTF8);
      assertThat(row.getMetaData().getPrecision(3)).isEqualTo(7);
      assertThat(row.getMetaData().isNullable(6)).isEqualTo(ResultSetMetaData.columnNullable);
      assertThat(row.next()).isFalse();
    }
  }

  private static void rollsBack(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    Sql.run(connection, "DELETE FROM pit WHERE id = 1");
    Savepoint onePit = connection.setSavepoint();
    assertThatThrownBy(() -> Sql.run(connection, "INSERT INTO block (pit) VALUES (1)"))
        .isInstanceOf(java.sql.SQLIntegrityConstraintViolationException.class)
        .hasMessageContaining(
            "(`client_test`.`block`, CONSTRAINT `from_pit` FOREIGN KEY (`pit`) REFERENCES `pit` (`id`) ON DELETE CASCADE)");
    Sql.run(connection, "DELETE FROM pit");
    connection.rollback(onePit);
    connection.commit();
    assertThat(columns(connection.createStatement().executeQuery("SELECT pit FROM block"), "pit"))
        .containsExactly("2");
  }

  private static List<Long> ids(ResultSet keys) throws SQLException {
    List<Long> ids = new ArrayList<>();
    while (keys.next()) {
      ids.add(keys.getLong(1));
    }
    return ids;
  }

  private static List<String> columns(ResultSet result, String... labels) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (String label : labels) {
        row.add(result.getString(label));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
