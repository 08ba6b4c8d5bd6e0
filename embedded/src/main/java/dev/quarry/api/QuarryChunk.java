package dev.quarry.api;

import dev.quarry.embedded.client.Cell;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Chunk;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some rows of a result, column by column. It stays valid when the query goes on or is closed. */
public final class QuarryChunk {
  private final List<ResultColumn> columns;
  private final Chunk rows;
  private final int first;

  QuarryChunk(List<ResultColumn> columns, Chunk rows, int first) {
    this.columns = columns;
    this.rows = rows;
    this.first = first;
  }

  /**
   * Counts the rows.
   *
   * @return the length of each column
   */
  public int size() {
    return rows.size() - first;
  }

  /**
   * Tells NULL from zero.
   *
   * @param column from 0
   * @param row from 0
   * @return whether the value is NULL
   */
  public boolean isNull(int column, int row) {
    return rows.column(column).isNull(first + Objects.checkIndex(row, size()));
  }

  /**
   * Reads a column of integers.
   *
   * @param column from 0
   * @return its values, with 0 for NULL
   * @throws SQLException if a value cannot be converted
   */
  public long[] longs(int column) throws SQLException {
    long[] values = new long[size()];
    for (int row = 0; row < values.length; row++) {
      Cell cell = cell(column, row);
      values[row] = cell == null ? 0 : cell.toLong();
    }
    return values;
  }

  /**
   * Reads a column of numbers.
   *
   * @param column from 0
   * @return its values, with 0 for NULL
   * @throws SQLException if a value cannot be converted
   */
  public double[] doubles(int column) throws SQLException {
    double[] values = new double[size()];
    for (int row = 0; row < values.length; row++) {
      Cell cell = cell(column, row);
      values[row] = cell == null ? 0 : cell.toDouble();
    }
    return values;
  }

  /**
   * Reads a column of any type.
   *
   * @param <T> the class wanted
   * @param column from 0
   * @param type {@code Object.class} for the class that belongs to the column
   * @return its values, with null for NULL
   * @throws SQLException if a value cannot be converted
   */
  public <T> List<@Nullable T> values(int column, Class<T> type) throws SQLException {
    List<@Nullable T> values = new ArrayList<>(size());
    for (int row = 0; row < size(); row++) {
      Cell cell = cell(column, row);
      values.add(cell == null ? null : cell.to(type));
    }
    return values;
  }

  private @Nullable Cell cell(int column, int row) {
    return Cell.at(columns, rows, column, first + row);
  }
}
