package dev.quarry.embedded.client;

import static java.util.Objects.requireNonNull;

import dev.quarry.engine.Outputs;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.expression.Warning;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement's outcome, with a cursor on its rows. It holds a window of them: all, or the chunk
 * that a streamed query has reached.
 */
public final class LocalResult {
  private static final Chunk NO_ROWS = new ColumnChunk(0);

  private final @Nullable LocalConnection connection;
  private final List<ResultColumn> columns;
  private long affectedRows;
  private long insertId;
  private long recordCount;
  private List<Warning> warnings = List.of();
  private List<LocalResult> following = List.of();
  private @Nullable Outputs outputs;

  /** The query, while it is still running. */
  private volatile @Nullable Result running;

  /** What ended the query while its rows were being buffered, due after the last of them. */
  private @Nullable SqlException failure;

  private Chunk window = NO_ROWS;
  private long rowsBeforeWindow;
  private int row = -1;

  LocalResult(LocalConnection connection, Session session, Result result, boolean streams) {
    this.connection = connection;
    columns = result.columns();
    if (columns.isEmpty()) {
      affectedRows = result.affectedRows();
      insertId = result.insertId();
      recordCount = result.recordCount();
      outputs = result.outputs();
      end(session, result);
    } else if (streams) {
      running = result;
      readChunk(session);
    } else {
      ColumnChunk all = newBuffer();
      window = all;
      readRest(result, all);
      end(session, result);
    }
  }

  /** Rows that no statement has made. */
  public LocalResult(List<ResultColumn> columns, Chunk rows) {
    connection = null;
    this.columns = columns;
    window = rows;
  }

  private ColumnChunk newBuffer() {
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = Vector.of(columns.get(i).type());
    }
    return new ColumnChunk(0, vectors);
  }

  private static void readRest(Result result, ColumnChunk into) {
    try (result) {
      for (Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
        into.appendAll(chunk);
      }
    }
  }

  private void end(Session session, Result result) {
    if (session.warningCount() > 0) {
      warnings = session.warnings();
    }
    result.durable().join();
  }

  /** Moves the window on. Its rows are copied, so that they do not depend on the session. */
  private boolean readChunk(Session session) {
    Result result = running;
    if (result == null) {
      return false;
    }
    running = null;
    Chunk chunk;
    do {
      chunk = result.next();
    } while (chunk != null && chunk.size() == 0);
    if (chunk == null) {
      end(session, result);
      return false;
    }
    running = result;
    ColumnChunk copy = newBuffer();
    copy.appendAll(chunk);
    rowsBeforeWindow += window.size();
    row -= window.size();
    window = copy;
    return true;
  }

  /** Ends the query, and keeps the rows that are still to be read. The connection is locked. */
  void bufferRest() {
    Result result = running;
    if (result != null) {
      ColumnChunk all = newBuffer();
      all.appendAll(window);
      try {
        readRest(result, all);
        result.durable().join();
      } catch (SqlException e) {
        failure = e;
      } finally {
        window = all;
        running = null;
      }
    }
  }

  /** Ends a query at that many rows. The cursor has not moved yet. */
  public void keepFirst(long limit) throws SQLException {
    ColumnChunk kept = newBuffer();
    while (kept.size() < limit && next()) {
      kept.appendRow(window, row);
    }
    close();
    window = kept;
    rowsBeforeWindow = 0;
    row = -1;
  }

  LocalResult followedBy(List<LocalResult> rest) {
    following = rest;
    return this;
  }

  /** The further results of a CALL, of which the last is its own. */
  public List<LocalResult> following() {
    return following;
  }

  /** The result of the statement itself. */
  public LocalResult last() {
    return following.isEmpty() ? this : following.get(following.size() - 1);
  }

  /** As {@link Result#outputs}. */
  public @Nullable Outputs outputs() {
    return outputs;
  }

  boolean isStreaming() {
    return running != null;
  }

  /** Empty unless the statement returns rows. */
  public List<ResultColumn> columns() {
    return columns;
  }

  public long affectedRows() {
    return affectedRows;
  }

  public long insertId() {
    return insertId;
  }

  /** As {@link Result#recordCount}. */
  public long recordCount() {
    return recordCount;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  /** Moves to the next row, and returns false if there is none. */
  public boolean next() throws SQLException {
    if (row < window.size()) {
      row++;
    }
    if (row == window.size() && running != null) {
      requireNonNull(connection).call(this::readChunk);
    }
    if (row == window.size() && failure != null) {
      throw SqlErrors.of(failure);
    }
    return row < window.size();
  }

  /** The rows at hand. They stay valid when the cursor moves on. */
  public Chunk window() {
    return window;
  }

  /** The cursor's place in the window, from -1 to its size. */
  public int row() {
    return row;
  }

  public boolean isOnRow() {
    return row >= 0 && row < window.size();
  }

  /** Moves within the window, or to just outside it. */
  public void moveTo(long windowRow) {
    row = (int) Math.max(-1, Math.min(windowRow, window.size()));
  }

  /** The cursor's place among all rows, from 1. */
  public long rowNumber() {
    return rowsBeforeWindow + row + 1;
  }

  /** Whether no row follows the cursor's. At the end of a streamed chunk, it reads all to know. */
  public boolean isOnLastRow() throws SQLException {
    if (row == window.size() - 1 && running != null) {
      requireNonNull(connection)
          .call(
              session -> {
                bufferRest();
                return this;
              });
    }
    return row >= 0 && row == window.size() - 1;
  }

  /** Ends a query whose rows are not all wanted. */
  public void close() throws SQLException {
    if (running != null && !requireNonNull(connection).isClosed()) {
      connection.call(
          session -> {
            Result unwanted = running;
            running = null;
            if (unwanted != null) {
              unwanted.close();
            }
            return this;
          });
    }
  }
}
