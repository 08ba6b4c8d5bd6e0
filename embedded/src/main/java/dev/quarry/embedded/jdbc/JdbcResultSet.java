package dev.quarry.embedded.jdbc;

import com.google.common.primitives.Ints;
import dev.quarry.embedded.client.Cell;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.types.ResultColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A cursor on a result. One that scrolls has all rows in its window. */
final class JdbcResultSet extends ValueGetters {
  private final JdbcStatement statement;
  private final LocalResult result;
  private final int type;
  private @Nullable Map<String, Integer> byLabel;
  private int fetchSize;
  private boolean wasNull;
  private boolean closed;

  JdbcResultSet(JdbcStatement statement, LocalResult result, int type) {
    this.statement = statement;
    this.result = result;
    this.type = type;
    fetchSize = statement.fetchSize;
  }

  private void checkOpen() throws SQLException {
    if (isClosed()) {
      throw new SQLException("Operation not allowed after ResultSet closed", "S1000");
    }
  }

  @Override
  @Nullable Cell cell(int column) throws SQLException {
    checkOpen();
    if (!result.isOnRow()) {
      throw new SQLException("The cursor is not on a row", "S1000");
    }
    Cell cell =
        Cell.at(
            result.columns(),
            result.window(),
            JdbcColumns.position(result.columns(), column),
            result.row());
    wasNull = cell == null;
    return cell;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    if (byLabel == null) {
      byLabel = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      List<ResultColumn> columns = result.columns();
      for (int i = 0; i < columns.size(); i++) {
        byLabel.putIfAbsent(columns.get(i).label(), i + 1);
        byLabel.putIfAbsent(columns.get(i).table() + "." + columns.get(i).label(), i + 1);
      }
    }
    Integer column = byLabel.get(label);
    if (column == null) {
      throw new SQLSyntaxErrorException("Column '" + label + "' not found.", "42S22");
    }
    return column;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    return result.next();
  }

  private boolean scrollTo(long row) throws SQLException {
    checkOpen();
    if (type == TYPE_FORWARD_ONLY) {
      throw new SQLException(
          "Operation not allowed for a result set of type ResultSet.TYPE_FORWARD_ONLY.", "S1000");
    }
    result.moveTo(row);
    return result.isOnRow();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return scrollTo(row >= 0 ? row - 1L : (long) result.window().size() + row);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return scrollTo((long) result.row() + rows);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrollTo(-1);
  }

  @Override
  public void afterLast() throws SQLException {
    scrollTo(Long.MAX_VALUE);
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return result.isOnRow() ? Ints.saturatedCast(result.rowNumber()) : 0;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return result.window().size() > 0 && result.rowNumber() == 0;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return result.window().size() > 0 && result.row() == result.window().size();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkOpen();
    return result.isOnLastRow();
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new JdbcColumns(result.columns());
  }

  @Override
  public Statement getStatement() {
    return statement;
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setFetchSize(int rows) {
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchDirection(int hint) throws SQLException {
    checkOpen();
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  /** Warnings belong to the statement. */
  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public boolean isClosed() {
    return closed || statement.isClosed();
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      result.close();
      statement.resultSetClosed(this);
    }
  }
}
