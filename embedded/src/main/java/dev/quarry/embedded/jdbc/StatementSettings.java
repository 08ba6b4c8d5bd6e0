package dev.quarry.embedded.jdbc;

import com.google.common.primitives.Ints;
import dev.quarry.embedded.client.SqlErrors;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The settings of a statement, and whether it is open. */
abstract class StatementSettings implements Statement, Unwrapping {
  final JdbcConnection connection;
  final int resultSetType;
  long maxRows;
  int maxFieldSize;
  int fetchSize;
  int timeoutSeconds;
  boolean processesEscapes = true;
  boolean closesOnCompletion;
  volatile boolean closed;
  private boolean poolable;

  StatementSettings(JdbcConnection connection, int resultSetType) {
    this.connection = connection;
    this.resultSetType = resultSetType;
  }

  final void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlErrors.misuse("No operations allowed after statement closed.");
    }
  }

  private void checkSetting(long value) throws SQLException {
    checkOpen();
    if (value < 0) {
      throw SqlErrors.misuse("The value cannot be negative: " + value);
    }
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    checkSetting(rows);
    maxRows = rows;
  }

  @Override
  public int getMaxRows() {
    return Ints.saturatedCast(maxRows);
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  /** As in Connector/J, values are not cut to it. */
  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    checkSetting(bytes);
    maxFieldSize = bytes;
  }

  @Override
  public int getMaxFieldSize() {
    return maxFieldSize;
  }

  /** The least integer is how Connector/J is told to stream. */
  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkSetting(rows == Integer.MIN_VALUE ? 0 : rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkSetting(seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setEscapeProcessing(boolean on) throws SQLException {
    checkOpen();
    processesEscapes = on;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closesOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closesOnCompletion;
  }

  @Override
  public void setPoolable(boolean on) {
    poolable = on;
  }

  @Override
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public void setFetchDirection(int hint) throws SQLException {
    checkOpen();
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    throw SqlErrors.unsupported("named cursors");
  }

  @Override
  public int getResultSetType() {
    return resultSetType;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }
}
