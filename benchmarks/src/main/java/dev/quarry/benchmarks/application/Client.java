package dev.quarry.benchmarks.application;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One connection of an application, with the statements that it has prepared and its own random
 * numbers.
 */
final class Client {
  final SplittableRandom random;

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Client(Connection connection, long seed) throws SQLException {
    this.connection = connection;
    random = new SplittableRandom(seed);
    connection.setAutoCommit(false);
  }

  /** Both bounds are included. */
  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  String letters(int shortest, int longest) {
    char[] text = new char[between(shortest, longest)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) between('a', 'z');
    }
    return new String(text);
  }

  BigDecimal money(int lowCents, int highCents) {
    return BigDecimal.valueOf(between(lowCents, highCents), 2);
  }

  private PreparedStatement bound(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  int update(String sql, @Nullable Object... values) throws SQLException {
    return bound(sql, values).executeUpdate();
  }

  void addToBatch(String sql, @Nullable Object... values) throws SQLException {
    bound(sql, values).addBatch();
  }

  void runBatch(String sql) throws SQLException {
    bound(sql).executeBatch();
  }

  /** Every value is read, as an application would. */
  List<Object[]> query(String sql, Object... values) throws SQLException {
    List<Object[]> rows = new ArrayList<>();
    try (ResultSet result = bound(sql, values).executeQuery()) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        Object[] row = new Object[width];
        for (int i = 0; i < width; i++) {
          row[i] = result.getObject(i + 1);
        }
        rows.add(row);
      }
    }
    return rows;
  }

  Object[] row(String sql, Object... values) throws SQLException {
    return query(sql, values).get(0);
  }

  void commit() throws SQLException {
    connection.commit();
  }

  void rollback() throws SQLException {
    connection.rollback();
  }
}
