package dev.quarry.embedded.client;

import dev.quarry.engine.Engine;
import dev.quarry.engine.Session;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session that any thread may call, one call at a time, and that fails once it is closed. */
public final class LocalConnection implements AutoCloseable {
  private static final int MAX_CACHED_TEXTS = 256;
  private static final int MAX_CACHED_LENGTH = 16 << 10;

  /** Work on the session. */
  public interface Call<T> {
    T apply(Session session) throws SQLException;
  }

  private final Engine engine;
  private final Session session;
  private final Runnable onLoss;
  private final Consumer<LocalConnection> onClose;
  private final ReentrantLock lock = new ReentrantLock();
  private final Map<String, SqlText> texts = new LinkedHashMap<>(16, 0.75f, true);
  private final Object cancelling = new Object();

  /** For the statements that no program can cancel. */
  private final Cancellation own = new Cancellation();

  /** What the running CALL has selected so far. */
  private final List<LocalResult> innerResults = new ArrayList<>();

  /** Who began the last statement, so that a late cancel cannot stop another's. */
  private volatile Cancellation caller = own;

  /** The result whose query is still running. */
  private @Nullable LocalResult streaming;

  private volatile boolean closed;
  private boolean released;

  /**
   * @param onLoss told, on any thread, if the connection ends by other means than {@link #close}
   * @param onClose told once the session is freed
   */
  LocalConnection(
      Engine engine, boolean countsFoundRows, Runnable onLoss, Consumer<LocalConnection> onClose) {
    this.engine = engine;
    this.onLoss = onLoss;
    this.onClose = onClose;
    session = engine.openSession(countsFoundRows, this::disconnect);
    session.startCancelledIf(() -> caller.requested);
    session.sendInnerResultsTo(
        rows -> innerResults.add(new LocalResult(this, session, rows, false)));
  }

  /** Runs work while no other thread uses the connection. */
  public <T> T call(Call<T> work) throws SQLException {
    lock.lock();
    try {
      checkOpen();
      return work.apply(session);
    } catch (SqlException e) {
      throw SqlErrors.of(e);
    } catch (CompletionException e) {
      // It is not known whether the commit has reached the disk.
      disconnect();
      throw SqlErrors.outcomeUnknown(e);
    } finally {
      innerResults.clear();
      lock.unlock();
      if (closed) {
        disconnect();
      }
    }
  }

  public void checkOpen() throws SQLException {
    if (closed) {
      throw SqlErrors.connectionClosed();
    }
  }

  public boolean isClosed() {
    return closed;
  }

  void useOrCreate(String database) throws SQLException {
    try {
      use(database);
    } catch (SQLException e) {
      if (e.getErrorCode() != ErrorCode.BAD_DATABASE.number()) {
        throw e;
      }
      execute("CREATE DATABASE IF NOT EXISTS " + SqlText.quoteName(database));
      use(database);
    }
  }

  public void use(String database) throws SQLException {
    call(
        open -> {
          begin(own);
          open.useDatabase(database);
          return database;
        });
  }

  /** Text that is run once, and has no markers. */
  public SqlText text(String sql, boolean escapes) throws SQLException {
    return call(open -> SqlText.plain(sql, escapes, open.variables().parserOptions()));
  }

  /** Text with markers. Frameworks prepare anew for each execution, so recent ones are kept. */
  public SqlText prepare(String sql) throws SQLException {
    return call(
        open -> {
          ParserOptions options = open.variables().parserOptions();
          SqlText text = texts.get(sql);
          if (text == null || !text.wasReadWith(options)) {
            text = SqlText.withMarkers(sql, options);
            if (sql.length() <= MAX_CACHED_LENGTH) {
              texts.put(sql, text);
            }
            if (texts.size() > MAX_CACHED_TEXTS) {
              texts.remove(texts.keySet().iterator().next());
            }
          }
          return text;
        });
  }

  /** Runs a statement to its end. */
  public LocalResult execute(String sql, @Nullable Object... arguments) throws SQLException {
    return execute(prepare(sql), JavaArguments.of(arguments), own, false);
  }

  /**
   * Runs a statement. Of a CALL's results, it returns the first.
   *
   * @param arguments as {@link JavaArguments#of(Object)} gives them
   * @param owner by whom it can be {@linkplain #cancel cancelled}
   * @param streams whether a query goes on only as its rows are read
   */
  public LocalResult execute(
      SqlText text, @Nullable Object[] arguments, Cancellation owner, boolean streams)
      throws SQLException {
    return call(
        open -> {
          begin(owner);
          LocalResult result = new LocalResult(this, open, text.execute(open, arguments), streams);
          streaming = result.isStreaming() ? result : null;
          if (innerResults.isEmpty()) {
            return result;
          }
          innerResults.add(result);
          return innerResults
              .get(0)
              .followedBy(List.copyOf(innerResults.subList(1, innerResults.size())));
        });
  }

  /** Runs statements with semicolons between them, up to the first that fails. */
  public List<LocalResult> executeAll(
      SqlText text, @Nullable Object[] arguments, Cancellation owner) throws SQLException {
    return call(
        open -> {
          byte[] sql = text.withLiterals(arguments, open.variables().parserOptions());

          int start = 0;
          do {
            begin(owner);
            innerResults.add(
                new LocalResult(this, open, open.execute(sql, start, sql.length, true), false));
            start = open.nextStatement();
          } while (start < sql.length);
          return List.copyOf(innerResults);
        });
  }

  /** The columns that a statement would return, found without running it. */
  public List<ResultColumn> describe(SqlText text) throws SQLException {
    return call(
        open -> {
          begin(own);
          return text.describe(open);
        });
  }

  /** A session runs one statement at a time, so a streamed result must first take all its rows. */
  private void begin(Cancellation owner) {
    if (streaming != null) {
      streaming.bufferRest();
      streaming = null;
    }
    if (caller != owner) {
      synchronized (cancelling) {
        caller = owner;
      }
    }
    if (owner.requested) {
      throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
    }
  }

  /** Stops that owner's statements. Any thread may call it. */
  public void cancel(Cancellation owner) {
    owner.requested = true;
    synchronized (cancelling) {
      if (caller == owner) {
        session.cancel();
      }
    }
  }

  /** Stops the running statement, whoever began it. */
  void cancelAny() {
    session.cancel();
  }

  /** As {@link Engine#schedule}. */
  public Future<?> schedule(Runnable task, Duration delay) throws SQLException {
    return call(open -> engine.schedule(task, delay));
  }

  /** Stops the running statement, and closes without waiting for it. */
  public void kill() {
    session.kill();
  }

  /** If a call is running, it frees the session as it returns. */
  private void disconnect() {
    if (!closed) {
      closed = true;
      onLoss.run();
    }
    if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
      release();
    }
  }

  /** Rolls back. A statement that another thread is running is stopped. */
  @Override
  public void close() {
    closed = true;
    kill();
    lock.lock();
    release();
  }

  /** Takes over the caller's hold of the lock. */
  private void release() {
    try {
      if (!released) {
        released = true;
        session.close();
        onClose.accept(this);
      }
    } finally {
      lock.unlock();
    }
  }
}
