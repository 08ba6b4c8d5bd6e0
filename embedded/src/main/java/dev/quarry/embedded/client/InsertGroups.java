package dev.quarry.embedded.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.TokenCursor;
import dev.quarry.types.error.ErrorCode;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs many executions of {@code INSERT INTO t VALUES (?, ?)} as one statement of many rows, which
 * spares each the cost of a statement and, in autocommit mode, of a commit.
 */
public final class InsertGroups {
  /** The rows of one statement. */
  public static final int SIZE = 50;

  /** For short batches, and for the rest of long ones. Each size needs a plan of its own. */
  private static final int SMALL_SIZE = 7;

  private static final int MAX_COLUMNS = 100;

  private InsertGroups() {}

  /** How many of so many rows form the next group, or 0. */
  public static int sizeFor(int rows) {
    return rows >= SIZE ? SIZE : rows >= SMALL_SIZE ? SMALL_SIZE : 0;
  }

  /** The text for a group, or null unless the statement is an INSERT of one row of bare markers. */
  static @Nullable String groupText(byte[] sql, int markers, int size, ParserOptions options) {
    TokenCursor token = new TokenCursor(sql, options);
    if (!token.is("INSERT") || markers == 0 || markers > MAX_COLUMNS) {
      return null;
    }
    for (; !token.is("VALUES"); token.advance()) {
      if (token.atEnd()
          || token.is("IGNORE")
          || token.is("SELECT")
          || token.is("SET")
          || token.is(";")) {
        return null;
      }
    }
    String head = new String(sql, 0, token.end(), UTF_8);
    StringBuilder tail = new StringBuilder();
    for (token.advance(); !token.atEnd(); token.advance()) {
      tail.append(new String(sql, token.start(), token.end() - token.start(), UTF_8));
    }
    String row = "(?" + ",?".repeat(markers - 1) + ")";
    return !token.isMalformed() && (row.contentEquals(tail) || (row + ";").contentEquals(tail))
        ? head + row + ("," + row).repeat(size - 1)
        : null;
  }

  /**
   * Inserts {@linkplain #sizeFor a group} of rows. Returns false, with none stored, if they are to
   * be run one by one: since they cannot form a group, or to find out which of them fails.
   *
   * @throws SQLException for what would stop a batch: a cancel, a deadlock or a lock's time-out
   */
  public static boolean tryInsert(
      LocalConnection connection, SqlText insert, List<@Nullable Object[]> rows, Cancellation owner)
      throws SQLException {
    // Outside strict mode, a NULL fails in a lone row and is only a warning among several.
    SqlText group =
        connection
            .call(
                session ->
                    Optional.ofNullable(
                        session.variables().isStrict() ? insert.group(rows.size()) : null))
            .orElse(null);
    if (group == null) {
      return false;
    }
    int width = insert.markerCount();
    @Nullable Object[] first = rows.get(0);
    @Nullable Object[] arguments = new Object[rows.size() * width];
    for (int i = 0; i < rows.size(); i++) {
      @Nullable Object[] row = rows.get(i);
      if (row.length != width) {
        return false;
      }
      for (int column = 0; column < width; column++) {
        if (!haveOneType(first[column], row[column])) {
          return false;
        }
        arguments[i * width + column] = row[column];
      }
    }
    try {
      connection.execute(group, arguments, owner, false);
      return true;
    } catch (SQLException e) {
      if (e instanceof SQLTransactionRollbackException
          || e.getErrorCode() == ErrorCode.QUERY_INTERRUPTED.number()
          || connection.isClosed()) {
        throw e;
      }
      return false;
    }
  }

  /** A plan depends on the types of all parameters, so each mixture would be planned anew. */
  @SuppressWarnings({
    "JavaLocalDateTimeGetNano",
    "JavaDurationGetSecondsGetNano"
  }) // only fractions matter
  private static boolean haveOneType(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null || one.getClass() != other.getClass()) {
      return one == other;
    } else if (one instanceof BigDecimal decimal) {
      return decimal.scale() == ((BigDecimal) other).scale();
    } else if (one instanceof LocalDateTime moment) {
      return hasFraction(moment.getNano()) == hasFraction(((LocalDateTime) other).getNano());
    }
    return !(one instanceof Duration time)
        || hasFraction(time.getNano()) == hasFraction(((Duration) other).getNano());
  }

  private static boolean hasFraction(int nanoseconds) {
    return TimeUnit.NANOSECONDS.toMicros(nanoseconds) > 0;
  }
}
