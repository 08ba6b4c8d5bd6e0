package dev.quarry.embedded.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.quarry.embedded.client.Cancellation;
import dev.quarry.embedded.client.InsertGroups;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.client.SqlText;
import dev.quarry.expression.Warning;
import dev.quarry.types.vector.ColumnChunk;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs statements and batches, and keeps their results. */
class JdbcStatement extends StatementSettings {
  private static final Object[] NO_ARGUMENTS = {};

  /** The first words of what may return rows. */
  private static final Set<String> READS =
      Set.of(
          "SELECT",
          "(",
          "TABLE",
          "VALUES",
          "SHOW",
          "DESC",
          "DESCRIBE",
          "EXPLAIN",
          "ANALYZE",
          "CHECK",
          "CHECKSUM",
          "OPTIMIZE",
          "REPAIR",
          "CALL",
          "EXECUTE",
          "HELP",
          "XA");

  /** A statement with its values. */
  record Command(SqlText text, @Nullable Object[] arguments) {}

  private List<Command> batch = new ArrayList<>();
  private Iterator<LocalResult> moreResults = Collections.emptyIterator();
  private @Nullable JdbcResultSet rows;
  private long updateCount = -1;
  private List<Warning> warnings = List.of();
  private @Nullable GeneratedKeys keys;
  private volatile @Nullable Interruption interruption;

  JdbcStatement(JdbcConnection connection, int resultSetType) {
    super(connection, resultSetType);
  }

  private Command command(String sql) throws SQLException {
    checkOpen();
    if (sql == null || sql.isEmpty()) {
      throw SqlErrors.misuse("Can not issue empty query.");
    }
    return new Command(connection.local.text(sql, processesEscapes), NO_ARGUMENTS);
  }

  private Interruption begin(boolean wantsKeys) throws SQLException {
    checkOpen();
    discardResult();
    moreResults = Collections.emptyIterator();
    warnings = List.of();
    keys = wantsKeys ? new GeneratedKeys() : null;
    Interruption fresh = new Interruption(connection.local, timeoutSeconds);
    interruption = fresh;
    return fresh;
  }

  /** Returns whether the first result has rows. */
  final boolean run(Command command, boolean wantsKeys) throws SQLException {
    Interruption stop = begin(wantsKeys);
    try {
      LocalResult first = start(command, stop.cancellation);
      // SLEEP and its like end without an error when they are stopped.
      if (stop.isRequested() && !first.columns().isEmpty()) {
        first.close();
        throw stop.failure();
      }
      return show(first);
    } catch (SQLException e) {
      throw stop.explain(e);
    } finally {
      stop.end();
    }
  }

  /** Returns the first result. */
  LocalResult start(Command command, Cancellation owner) throws SQLException {
    SqlText text = command.text();
    LocalResult result;
    if (text.isShutdown()) {
      connection.shutDownDatabase();
      return new LocalResult(List.of(), new ColumnChunk(0));
    } else if (connection.url.allowsSeveralStatements() && text.holdsSeveral()) {
      moreResults = connection.local.executeAll(text, command.arguments(), owner).iterator();
      result = moreResults.next();
    } else {
      boolean streams =
          maxRows > 0 || (fetchSize != 0 && resultSetType == ResultSet.TYPE_FORWARD_ONLY);
      result = connection.local.execute(text, command.arguments(), owner, streams);
      moreResults = result.following().iterator();
    }
    if (keys != null) {
      keys.add(text, result, connection.variables());
    }
    return result;
  }

  private boolean show(LocalResult result) throws SQLException {
    warnings = result.warnings();
    if (result.columns().isEmpty()) {
      updateCount = result.affectedRows();
      return false;
    } else if (maxRows > 0) {
      result.keepFirst(maxRows);
    }
    rows = new JdbcResultSet(this, result, resultSetType);
    return true;
  }

  private void discardResult() throws SQLException {
    JdbcResultSet old = rows;
    rows = null;
    updateCount = -1;
    if (old != null) {
      old.close();
    }
  }

  final void resultSetClosed(JdbcResultSet resultSet) throws SQLException {
    if (closesOnCompletion && resultSet == rows && !moreResults.hasNext()) {
      close();
    }
  }

  final ResultSet runQuery(Command command) throws SQLException {
    // A misspelt query is to get its syntax error, but a write must not be carried out.
    String word = command.text().firstWord();
    boolean writes =
        word.equals("WITH")
            ? command.text().isWrite()
            : !READS.contains(word) && command.text().parses();
    if (writes || !run(command, false)) {
      throw SqlErrors.misuse(
          "Statement.executeQuery() cannot issue statements that do not produce result sets.");
    }
    return requireNonNull(rows);
  }

  final long runUpdate(Command command, boolean wantsKeys) throws SQLException {
    boolean hasRows = run(command, wantsKeys);
    while (hasRows && command.text().firstWord().equals("CALL")) {
      hasRows = getMoreResults();
    }
    if (hasRows) {
      discardResult();
      throw returnedRows();
    }
    return updateCount;
  }

  private static SQLException returnedRows() {
    return new SQLException(
        "An update or a batch cannot run a statement that returns rows", "01S03");
  }

  final void addBatch(Command command) {
    batch.add(command);
  }

  /** Goes on after a failure, unless that has ended the transaction or stopped the statement. */
  final long[] runBatch(boolean wantsKeys) throws SQLException {
    List<Command> commands = batch;
    batch = new ArrayList<>();
    long[] counts = new long[commands.size()];
    SQLException failure = null;
    int groupEnd = 0;
    Interruption stop = begin(wantsKeys);
    try {
      for (int i = 0; i < counts.length; i++) {
        try {
          // The last row runs alone, so that LAST_INSERT_ID() and the warnings are its own.
          if (i >= groupEnd && !wantsKeys) {
            groupEnd = i + InsertGroups.sizeFor(counts.length - 1 - i);
            if (groupEnd > i && runAsGroup(commands.subList(i, groupEnd), stop.cancellation)) {
              Arrays.fill(counts, i, groupEnd, 1);
            }
          }
          if (counts[i] == 0) {
            counts[i] = runInBatch(commands.get(i), stop.cancellation);
          }
        } catch (SQLException e) {
          failure = stop.explain(e);
          counts[i] = EXECUTE_FAILED;
          if (stop.isRequested()
              || e instanceof SQLTransactionRollbackException
              || connection.isClosed()) {
            counts = Arrays.copyOf(counts, i);
          }
        }
      }
    } finally {
      stop.end();
    }
    if (failure != null) {
      throw new BatchUpdateException(
          failure.getMessage(), failure.getSQLState(), failure.getErrorCode(), counts, failure);
    }
    return counts;
  }

  private boolean runAsGroup(List<Command> commands, Cancellation owner) throws SQLException {
    SqlText text = commands.get(0).text();
    List<@Nullable Object[]> values = new ArrayList<>(commands.size());
    for (Command command : commands) {
      if (command.text() != text) {
        return false;
      }
      values.add(command.arguments());
    }
    return InsertGroups.tryInsert(connection.local, text, values, owner);
  }

  private long runInBatch(Command command, Cancellation owner) throws SQLException {
    LocalResult result = start(command, owner).last();
    moreResults = Collections.emptyIterator();
    warnings = result.warnings();
    if (!result.columns().isEmpty()) {
      result.close();
      throw returnedRows();
    }
    return result.affectedRows();
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return runQuery(command(sql));
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(command(sql), false);
  }

  @Override
  public boolean execute(String sql, int keys) throws SQLException {
    return run(command(sql), keys == RETURN_GENERATED_KEYS);
  }

  @Override
  public boolean execute(String sql, int[] keys) throws SQLException {
    return run(command(sql), true);
  }

  @Override
  public boolean execute(String sql, String[] keys) throws SQLException {
    return run(command(sql), true);
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return runUpdate(command(sql), false);
  }

  @Override
  public long executeLargeUpdate(String sql, int keys) throws SQLException {
    return runUpdate(command(sql), keys == RETURN_GENERATED_KEYS);
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keys) throws SQLException {
    return runUpdate(command(sql), true);
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keys) throws SQLException {
    return runUpdate(command(sql), true);
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int keys) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, keys));
  }

  @Override
  public int executeUpdate(String sql, int[] keys) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, keys));
  }

  @Override
  public int executeUpdate(String sql, String[] keys) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, keys));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addBatch(command(sql));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return runBatch(true);
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return rows;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return Ints.saturatedCast(getLargeUpdateCount());
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    if (current == KEEP_CURRENT_RESULT) {
      rows = null;
    }
    discardResult();
    return moreResults.hasNext() && show(moreResults.next());
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    if (keys == null) {
      throw SqlErrors.misuse(
          "Generated keys were not requested with Statement.RETURN_GENERATED_KEYS");
    }
    return new JdbcResultSet(this, keys.rows(), ResultSet.TYPE_SCROLL_INSENSITIVE);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    SQLWarning first = null;
    for (int i = warnings.size() - 1; i >= 0; i--) {
      Warning warning = warnings.get(i);
      SQLWarning earlier = new SQLWarning(warning.message(), warning.sqlState(), warning.number());
      earlier.setNextWarning(first);
      first = earlier;
    }
    return first;
  }

  @Override
  public void clearWarnings() {
    warnings = List.of();
  }

  @Override
  public void cancel() {
    Interruption last = interruption;
    if (last != null) {
      last.request(false);
    }
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    discardResult();
  }
}
