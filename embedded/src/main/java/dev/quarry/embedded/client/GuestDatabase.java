package dev.quarry.embedded.client;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Engine;
import dev.quarry.kv.StoreException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A database inside a program, with the connections that the program has open on it. */
public final class GuestDatabase implements AutoCloseable {
  private final LocalDatabase database;
  private final Set<LocalConnection> connections = ConcurrentHashMap.newKeySet();
  private volatile Runnable onAbandoned = () -> {};
  private volatile boolean closed;

  private GuestDatabase(LocalDatabase database) {
    this.database = database;
    database.engine().startEvents();
  }

  /** As {@link LocalDatabase#open(Path, long, Integer)}. */
  public static GuestDatabase open(
      @Nullable Path directory, long heapBytes, @Nullable Integer lowerCaseTableNames)
      throws SQLException {
    try {
      return new GuestDatabase(LocalDatabase.open(directory, heapBytes, lowerCaseTableNames));
    } catch (StoreException e) {
      throw SqlErrors.cannotConnect(String.valueOf(e.getMessage()), e);
    }
  }

  public synchronized GuestDatabase copyInMemory() throws SQLException {
    checkOpen();
    return new GuestDatabase(database.copyInMemory());
  }

  public Engine engine() {
    return database.engine();
  }

  /**
   * Opens a connection.
   *
   * @param name the database to select, which is created if it is missing
   * @param countsFoundRows whether an UPDATE also counts the rows that it leaves as they are
   */
  public LocalConnection connect(@Nullable String name, boolean countsFoundRows)
      throws SQLException {
    LocalConnection connection;
    synchronized (this) {
      checkOpen();
      connection =
          new LocalConnection(engine(), countsFoundRows, this::connectionLost, connections::remove);
      connections.add(connection);
    }
    try {
      if (name != null) {
        connection.useOrCreate(name);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  public boolean isInUse() {
    return !connections.stream().allMatch(LocalConnection::isClosed);
  }

  /** Says who is told when the last connection ends without being closed, as by KILL. */
  public void whenAbandoned(Runnable listener) {
    onAbandoned = listener;
  }

  private void connectionLost() {
    if (!closed && !isInUse()) {
      onAbandoned.run();
    }
  }

  private void checkOpen() throws SQLException {
    if (closed) {
      throw SqlErrors.cannotConnect("The database is closed", null);
    }
  }

  /** Stops running statements, and rolls back and closes every connection. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      // All are stopped first, since one may be waiting for a lock that killing another frees.
      connections.forEach(LocalConnection::cancelAny);
      connections.forEach(LocalConnection::kill);
      connections.forEach(LocalConnection::close);
      database.close();
    }
  }
}
