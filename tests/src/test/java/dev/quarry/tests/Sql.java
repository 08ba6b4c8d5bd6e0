package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs statements for tests. A row is its values' text, joined by {@code |}. */
public final class Sql {
  private Sql() {}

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
}
