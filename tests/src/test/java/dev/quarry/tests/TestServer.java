package dev.quarry.tests;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A server in this process, on a free loopback port. */
public final class TestServer implements AutoCloseable {
  private static final long HEAP = 512 << 20;

  /**
   * Makes a handful of rows take the paths of large tables: lanes, segments and run-time filters.
   */
  public static final EngineOptions TINY_THRESHOLDS =
      new EngineOptions(HEAP / 4, HEAP / 4, 3, 0, 4, Long.MAX_VALUE, true);

  /** The same, and sorts, hash tables and windows of more than two rows spill to disk. */
  public static final EngineOptions SPILLING =
      new EngineOptions(HEAP / 4, HEAP / 4, 3, 0, 4, 2, true);

  public static final EngineOptions DEFAULTS = EngineOptions.forHeap(HEAP);

  private final LocalDatabase database;
  private final Server server;

  public TestServer(Path directory, EngineOptions options) throws IOException {
    database = LocalDatabase.open(directory, StoreLimits.forHeap(HEAP), options);
    server =
        new Server(
            database.engine(),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            null,
            true);
  }

  public Engine engine() {
    return database.engine();
  }

  public int port() {
    return server.address().getPort();
  }

  public String url() {
    return "jdbc:mysql://127.0.0.1:" + port() + "/?user=root";
  }

  /** Takes Connector/J's properties, each as {@code name=value}. */
  public Connection connect(String... properties) throws SQLException {
    return DriverManager.getConnection(url() + "&" + String.join("&", properties));
  }

  @Override
  public void close() {
    server.close();
    database.close();
  }
}
