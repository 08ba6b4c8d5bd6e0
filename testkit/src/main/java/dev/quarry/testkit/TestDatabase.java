package dev.quarry.testkit;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.embedded.client.GuestDatabase;
import dev.quarry.embedded.jdbc.Drivers;
import dev.quarry.jdbc.QuarryDataSource;
import dev.quarry.jdbc.QuarryDriver;
import dev.quarry.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A database in memory, reached through Quarry's driver or, by any MySQL client, through a server
 * in this process. Each has its own accounts and global variables.
 */
public final class TestDatabase implements AutoCloseable {
  /** The database that connections select, as by {@code USE}. */
  public static final String NAME = "test";

  private final GuestDatabase database;
  private final String url;
  private @Nullable Server server;
  private boolean closed;

  private TestDatabase(GuestDatabase database) {
    this.database = database;
    url = Drivers.adopt(database) + "?database=" + NAME;
  }

  /**
   * Creates a database without tables.
   *
   * @return the database, to be closed
   * @throws SQLException if RocksDB's native library cannot be loaded
   */
  public static TestDatabase create() throws SQLException {
    GuestDatabase database = GuestDatabase.open(null, LocalDatabase.guestHeapBytes(), null);
    database.connect(NAME, true).close();
    return new TestDatabase(database);
  }

  /**
   * Creates a database that starts with all that has been committed in this one.
   *
   * @return the copy, to be closed
   * @throws SQLException if this one is closed
   */
  public TestDatabase copy() throws SQLException {
    return new TestDatabase(database.copyInMemory());
  }

  /**
   * Tells Quarry's driver where the database is.
   *
   * @return a {@code jdbc:quarry:} URL
   */
  public String url() {
    return url;
  }

  /**
   * Gives connections through Quarry's driver.
   *
   * @return a source for {@link #url}
   */
  public DataSource dataSource() {
    return new QuarryDataSource(url);
  }

  /**
   * Starts a server for the database, unless one is running. It listens on the loopback address,
   * and lets root in without a password.
   *
   * @return its port, which was a free one
   */
  public synchronized int port() {
    if (closed) {
      throw new IllegalStateException("The database is closed");
    } else if (server == null) {
      try {
        server =
            new Server(
                database.engine(),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                null,
                true);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return server.address().getPort();
  }

  /**
   * Tells Connector/J where the database is, and starts the server as {@link #port} does.
   *
   * @return a {@code jdbc:mysql:} URL that names the user
   */
  public String mysqlUrl() {
    return "jdbc:mysql://localhost:" + port() + "/" + NAME + "?user=root";
  }

  /** Stops the server, closes all connections, and discards the data. */
  @Override
  public synchronized void close() throws SQLException {
    if (!closed) {
      closed = true;
      if (server != null) {
        server.close();
      }
      QuarryDriver.shutDown(url);
    }
  }
}
