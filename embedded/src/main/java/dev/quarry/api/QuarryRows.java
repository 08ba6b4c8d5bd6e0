package dev.quarry.api;

import dev.quarry.embedded.client.Cell;
import dev.quarry.embedded.client.LocalConnection;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.types.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query, to be read one by one or in chunks. It is for one thread at a time. */
public final class QuarryRows implements AutoCloseable {
  private final LocalConnection connection;
  private final LocalResult result;
  private boolean closed;

  QuarryRows(LocalConnection connection, LocalResult result) {
    this.connection = connection;
    this.result = result;
  }

  /**
   * Names the columns.
   *
   * @return their labels; none if the statement is not a query
   */
  public List<String> labels() {
    return result.columns().stream().map(ResultColumn::label).toList();
  }

  /**
   * Gives the columns' types.
   *
   * @return each as in a table's definition, such as {@code decimal(7,2)}
   */
  public List<String> types() {
    return result.columns().stream().map(column -> column.type().toString()).toList();
  }

  /**
   * Moves to the next row.
   *
   * @return false if there is none
   * @throws SQLException if the query fails
   */
  public boolean next() throws SQLException {
    checkOpen();
    return result.next();
  }

  /**
   * Reads a value of the current row.
   *
   * @param <T> the class wanted
   * @param column from 0
   * @param type {@code Object.class} for the class that belongs to the column
   * @return the value, or null for NULL
   * @throws SQLException if there is no current row, or the value cannot be converted
   */
  public <T> @Nullable T get(int column, Class<T> type) throws SQLException {
    checkOpen();
    if (!result.isOnRow()) {
      throw SqlErrors.misuse("There is no current row");
    }
    Cell cell = Cell.at(result.columns(), result.window(), column, result.row());
    return cell == null ? null : cell.to(type);
  }

  /**
   * Takes some of the rows after the current one, and moves to the last of those.
   *
   * @return at least one row, or null at the end
   * @throws SQLException if the query fails
   */
  public @Nullable QuarryChunk nextChunk() throws SQLException {
    if (!next()) {
      return null;
    }
    QuarryChunk chunk = new QuarryChunk(result.columns(), result.window(), result.row());
    result.moveTo(result.window().size() - 1L);
    return chunk;
  }

  private void checkOpen() throws SQLException {
    connection.checkOpen();
    if (closed) {
      throw SqlErrors.misuse("The rows are closed");
    }
  }

  /** Ends the query, if it is still running. */
  @Override
  public void close() throws SQLException {
    closed = true;
    result.close();
  }
}
