package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.mysql.cj.jdbc.JdbcStatement;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs statements for tests. A row is its values' text, joined by {@code |}. */
public final class Sql {
  /** Work that may fail with an SQL error. */
  public interface Action {
    void run() throws SQLException;
  }

  /** Values are to arrive as the server wrote them, and the driver is to leave sql_mode alone. */
  public static final String PLAIN_DRIVER =
      "jdbcCompliantTruncation=false&useAffectedRows=true&characterEncoding=UTF-8&connectionCollation=utf8mb4_0900_ai_ci";

  private Sql() {}

  /** Connects to a MySQL server on this machine that lets root in without a password. */
  public static Connection connectToMySql(int port) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:" + port + "/?user=root&" + PLAIN_DRIVER);
  }

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Selects a new, empty database of that name. */
  public static void useFreshDatabase(Connection connection, String name) throws SQLException {
    run(connection, "DROP DATABASE IF EXISTS " + name, "CREATE DATABASE " + name, "USE " + name);
  }

  public static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      return rows(result);
    }
  }

  public static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    int width = result.getMetaData().getColumnCount();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= width; column++) {
        byte[] value = result.getBytes(column);
        row.add(value == null ? "NULL" : new String(value, UTF_8));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  public static void bind(PreparedStatement statement, @Nullable Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  /** Returns the count of rows. */
  public static int update(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  /** Loads lines of tab-separated values as a local file, and returns the count of rows. */
  public static int load(Connection connection, String table, Stream<String> lines)
      throws SQLException {
    byte[] file = lines.collect(Collectors.joining("\n")).getBytes(UTF_8);
    try (Statement statement = connection.createStatement()) {
      JdbcStatement loader = statement.unwrap(JdbcStatement.class);
      loader.setLocalInfileInputStream(new ByteArrayInputStream(file));
      int rows = loader.executeUpdate("LOAD DATA LOCAL INFILE 'lines' INTO TABLE " + table);
      // The driver would keep the stream for the connection's next load.
      loader.setLocalInfileInputStream(null);
      return rows;
    }
  }

  /** The error number of work that must fail. */
  public static int errorOf(Action action) {
    return assertThrows(SQLException.class, action::run).getErrorCode();
  }
}
