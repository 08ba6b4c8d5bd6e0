package dev.quarry.embedded.jdbc;

import com.google.common.primitives.Ints;
import dev.quarry.embedded.client.JavaArguments;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.client.SqlText;
import dev.quarry.types.ResultColumn;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with markers. The engine sees it at its first execution, so errors come then. */
class JdbcPreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final SqlText text;
  private final boolean wantsKeys;
  private final @Nullable Object[] arguments;

  JdbcPreparedStatement(
      JdbcConnection connection, SqlText text, int resultSetType, boolean wantsKeys) {
    super(connection, resultSetType);
    this.text = text;
    this.wantsKeys = wantsKeys;
    arguments = new Object[text.markerCount()];
    Arrays.fill(arguments, UNSET);
  }

  @Override
  void set(int index, @Nullable Object value) throws SQLException {
    checkOpen();
    if (index < 1 || index > arguments.length) {
      throw SqlErrors.misuse(
          "Parameter index " + index + " is out of range; the statement has " + arguments.length);
    }
    arguments[index - 1] = JavaArguments.of(value);
  }

  private Command command() throws SQLException {
    checkOpen();
    @Nullable Object[] values = arguments.clone();
    for (int i = 0; i < arguments.length; i++) {
      if (values[i] == UNSET) {
        values[i] = unset(i + 1);
      }
    }
    return new Command(text, values);
  }

  /** The value of a parameter that has been given none. */
  @Nullable Object unset(int index) throws SQLException {
    throw SqlErrors.missingParameter(index);
  }

  @Override
  public void clearParameters() {
    Arrays.fill(arguments, UNSET);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(command(), wantsKeys);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return runQuery(command());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return runUpdate(command(), wantsKeys);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(command());
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return runBatch(wantsKeys);
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    List<ResultColumn> columns = connection.local.describe(text);
    return columns.isEmpty() ? null : new JdbcColumns(columns);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new JdbcParameters(arguments.length);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
