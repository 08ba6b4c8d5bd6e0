package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.JavaArguments;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A metadata query under construction: a text, the conditions that a program asks for, an order.
 */
final class Listing {
  private final JdbcConnection connection;
  private final StringBuilder sql;
  private final List<Object> arguments = new ArrayList<>();

  /** The query ends within its WHERE clause. */
  Listing(JdbcConnection connection, String query) {
    this.connection = connection;
    sql = new StringBuilder(query);
  }

  /** No rows, under labels that have spaces between them. */
  static ResultSet empty(JdbcConnection connection, String labels) throws SQLException {
    return new Listing(connection, "SELECT " + nulls(labels) + " FROM DUAL WHERE FALSE").run();
  }

  static String nulls(String labels) {
    return Arrays.stream(labels.strip().split("\\s+"))
        .map(label -> "NULL AS `" + label + "`")
        .collect(Collectors.joining(", "));
  }

  /** Null and the empty name match all, as in Connector/J. */
  Listing equal(String column, @Nullable String name) {
    return name == null || name.isEmpty() ? this : where(column + " = ?", name);
  }

  /** A pattern without wild cards becomes an equality, which finds its table without a search. */
  Listing like(String column, @Nullable String pattern) {
    if (pattern == null) {
      return this;
    }
    return pattern.matches("(?s).*[%_\\\\].*")
        ? where(column + " LIKE ? ESCAPE x'5C'", pattern)
        : where(column + " = ?", pattern);
  }

  Listing where(String condition, Object... values) {
    sql.append(" AND ").append(condition);
    arguments.addAll(List.of(values));
    return this;
  }

  ResultSet orderBy(String columns) throws SQLException {
    sql.append(" ORDER BY ").append(columns);
    return run();
  }

  private ResultSet run() throws SQLException {
    JdbcStatement statement = new JdbcStatement(connection, ResultSet.TYPE_SCROLL_INSENSITIVE);
    return statement.runQuery(
        new JdbcStatement.Command(
            connection.local.prepare(sql.toString()), JavaArguments.of(arguments.toArray())));
  }
}
