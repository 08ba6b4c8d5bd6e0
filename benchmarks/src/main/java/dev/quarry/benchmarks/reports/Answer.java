package dev.quarry.benchmarks.reports;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows of a query as text, and the time until the last had been read.
 *
 * @param approximate the columns that were computed in doubles
 */
record Answer(List<List<String>> rows, BitSet approximate, double milliseconds) {
  /** Allows for the rounding errors in a sum of many doubles. */
  private static final double RELATIVE_ERROR = 1e-11;

  static Answer of(Connection connection, String sql) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    BitSet approximate = new BitSet();
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>(width);
        for (int i = 1; i <= width; i++) {
          row.add(String.valueOf(result.getString(i)));
        }
        rows.add(row);
      }
      double milliseconds = (System.nanoTime() - start) / 1e6;
      for (int i = 0; i < width; i++) {
        approximate.set(i, result.getMetaData().getColumnType(i + 1) == Types.DOUBLE);
      }
      return new Answer(rows, approximate, milliseconds);
    }
  }

  /**
   * Compares as multisets. Where the reference has a double, this answer must be that double
   * rounded to the digits that it shows; all else must be the same text.
   */
  Optional<String> differenceFrom(Answer reference) {
    if (rows.size() != reference.rows.size()) {
      return Optional.of(rows.size() + " rows, not " + reference.rows.size());
    }
    Comparator<List<String>> order = Comparator.comparing(reference::exactCells);
    List<List<String>> actual = rows.stream().sorted(order).toList();
    List<List<String>> expected = reference.rows.stream().sorted(order).toList();
    return IntStream.range(0, actual.size())
        .filter(i -> !reference.matches(actual.get(i), expected.get(i)))
        .mapToObj(i -> actual.get(i) + ", not " + expected.get(i))
        .findFirst();
  }

  private String exactCells(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(i -> !approximate.get(i))
        .mapToObj(row::get)
        .collect(Collectors.joining("\0"));
  }

  private boolean matches(List<String> actual, List<String> expected) {
    return actual.size() == expected.size()
        && exactCells(actual).equals(exactCells(expected))
        && approximate.stream().allMatch(i -> isRounding(actual.get(i), expected.get(i)));
  }

  private static boolean isRounding(String actual, String expected) {
    if (actual.equals("null") || expected.equals("null")) {
      return actual.equals(expected);
    }
    BigDecimal shown = new BigDecimal(actual);
    double value = Double.parseDouble(expected);
    return Math.abs(shown.doubleValue() - value)
        <= shown.ulp().doubleValue() / 2 + Math.abs(value) * RELATIVE_ERROR;
  }
}
