package dev.quarry.api;

import dev.quarry.embedded.client.Cancellation;
import dev.quarry.embedded.client.InsertGroups;
import dev.quarry.embedded.client.JavaArguments;
import dev.quarry.embedded.client.LocalConnection;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One connection's transaction and variables. Statements run on the caller's thread, one at a time.
 *
 * <p>An argument for a {@code ?} is null, a {@code String}, a {@code byte[]}, a {@code Boolean}, a
 * number, or a date or time of {@code java.time} or {@code java.sql}.
 */
public final class QuarrySession implements AutoCloseable {
  private final LocalConnection connection;

  /** Of the running call, or of the last one, whose query may still be streaming. */
  private volatile Cancellation current = new Cancellation();

  QuarrySession(LocalConnection connection) {
    this.connection = connection;
  }

  /**
   * Runs a statement to its end, and discards any rows.
   *
   * @param sql one statement
   * @param arguments a value for each {@code ?}
   * @return the number of rows that it changed
   * @throws SQLException if it fails, in which case it has changed nothing
   */
  public long execute(String sql, @Nullable Object... arguments) throws SQLException {
    return run(sql, arguments, false).last().affectedRows();
  }

  /**
   * Starts a query, which goes on as its rows are read. If the session runs another statement
   * meanwhile, the remaining rows are first read into memory.
   *
   * @param sql one statement
   * @param arguments a value for each {@code ?}
   * @return the rows, to be closed
   * @throws SQLException if it fails before its first rows
   */
  public QuarryRows query(String sql, @Nullable Object... arguments) throws SQLException {
    return new QuarryRows(connection, run(sql, arguments, true));
  }

  private LocalResult run(String sql, @Nullable Object[] arguments, boolean streams)
      throws SQLException {
    return connection.call(
        session -> {
          current = new Cancellation();
          return connection.execute(
              connection.prepare(sql), JavaArguments.of(arguments), current, streams);
        });
  }

  /**
   * Inserts any number of rows: all of them, or none. It is part of the open transaction if there
   * is one. Rows are taken one by one, so they need not fit in memory.
   *
   * @param table a table of the selected database
   * @param columns the columns that the rows give values for
   * @param rows each with a value for each column
   * @return the number of rows
   * @throws SQLException if a row is refused
   */
  public long append(String table, List<String> columns, Iterable<@Nullable Object[]> rows)
      throws SQLException {
    SqlText insert =
        connection.prepare(
            "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                    SqlText.quoteName(table),
                    columns.stream().map(SqlText::quoteName).collect(Collectors.joining(",")),
                    String.join(",", Collections.nCopies(columns.size(), "?"))));
    return connection.call(
        session -> {
          Cancellation owner = new Cancellation();
          current = owner;
          boolean nested = session.isInTransaction() || !session.isAutocommit();
          // BEGIN would end LOCK TABLES.
          connection.execute(nested ? "SAVEPOINT quarry_append" : "SET autocommit = 0");
          long count = 0;
          try {
            List<@Nullable Object[]> group = new ArrayList<>();
            for (@Nullable Object[] row : rows) {
              // The source of the rows may have used this session too.
              current = owner;
              group.add(JavaArguments.of(row));
              count++;
              if (group.size() == InsertGroups.SIZE) {
                insert(insert, group, owner);
                group.clear();
              }
            }
            insert(insert, group, owner);
            connection.execute(nested ? "RELEASE SAVEPOINT quarry_append" : "COMMIT");
            return count;
          } catch (Throwable e) { // other JVM languages' iterators throw checked exceptions too
            // A deadlock has already undone the whole transaction.
            if (!connection.isClosed() && session.isInTransaction()) {
              connection.execute(nested ? "ROLLBACK TO quarry_append" : "ROLLBACK");
            }
            throw e;
          } finally {
            if (!nested && !connection.isClosed()) {
              connection.execute("SET autocommit = 1");
            }
          }
        });
  }

  private void insert(SqlText insert, List<@Nullable Object[]> rows, Cancellation owner)
      throws SQLException {
    if (rows.size() < InsertGroups.SIZE
        || !InsertGroups.tryInsert(connection, insert, rows, owner)) {
      for (@Nullable Object[] row : rows) {
        connection.execute(insert, row, owner, false);
      }
    }
  }

  /** Makes the running call, if there is one, fail with error 1317. Any thread may call it. */
  public void cancel() {
    connection.cancel(current);
  }

  /** Rolls back the open transaction. Later calls fail. */
  @Override
  public void close() {
    connection.close();
  }
}
