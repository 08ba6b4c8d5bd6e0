package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.GuestDatabase;
import dev.quarry.embedded.client.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The databases that URLs have opened. JDBC finds a driver by static calls, so this list is the one
 * thing that is shared by the whole class loader.
 */
public final class Drivers {
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;

  private static final ConcurrentMap<String, Shared> OPEN = new ConcurrentHashMap<>();

  private Drivers() {}

  public static boolean accepts(String url) {
    return url.startsWith(JdbcUrl.PREFIX);
  }

  public static Set<String> optionNames() {
    return JdbcUrl.OPTIONS.keySet();
  }

  public static Connection connect(String text, Properties properties) throws SQLException {
    JdbcUrl url = JdbcUrl.parse(text, properties);
    while (true) {
      Connection connection = OPEN.computeIfAbsent(url.store(), Shared::new).connect(url);
      if (connection != null) {
        return connection;
      }
    }
  }

  /** Gives an open database a URL of its own, and returns that. */
  public static String adopt(GuestDatabase database) {
    Shared shared = new Shared(JdbcUrl.ADOPTED_PREFIX + UUID.randomUUID());
    shared.database = database;
    OPEN.put(shared.store, shared);
    return shared.store;
  }

  public static void shutDown(String url) throws SQLException {
    Shared shared = OPEN.get(JdbcUrl.parse(url, new Properties()).store());
    if (shared != null) {
      shared.close();
    }
  }

  /** One database. Its own lock covers opening and closing, so that others need not wait. */
  static final class Shared {
    private final String store;
    private @Nullable GuestDatabase database;
    private boolean closed;

    Shared(String store) {
      this.store = store;
    }

    /** Null if it has just been closed, and so has left the list. */
    synchronized @Nullable Connection connect(JdbcUrl url) throws SQLException {
      if (closed) {
        return null;
      }
      boolean first = database == null;
      try {
        if (database == null) {
          if (store.startsWith(JdbcUrl.ADOPTED_PREFIX)) {
            throw SqlErrors.cannotConnect("The database is closed", null);
          }
          database =
              GuestDatabase.open(url.directory(), url.memoryBytes(), url.lowerCaseTableNames());
          if (url.directory() != null) {
            // Closing waits for the statement or the event that has killed the connection.
            database.whenAbandoned(() -> new Thread(this::closeIfUnused, "quarry-close").start());
          }
        }
        return new JdbcConnection(database.connect(url.database(), true), url, this);
      } catch (SQLException | RuntimeException e) {
        if (first) {
          close();
        }
        throw e;
      }
    }

    /** A directory is held only for its connections. */
    synchronized void closeIfUnused() {
      if (store.startsWith(JdbcUrl.FILE_PREFIX) && database != null && !database.isInUse()) {
        close();
      }
    }

    synchronized void close() {
      closed = true;
      try {
        if (database != null) {
          database.close();
        }
      } finally {
        OPEN.remove(store, this);
      }
    }
  }
}
