package dev.quarry.api;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import dev.quarry.embedded.LocalDatabase;
import dev.quarry.embedded.client.GuestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * An open database. Threads may share it, each with sessions of its own.
 *
 * <pre>{@code
 * try (Quarry quarry = Quarry.open(Path.of("data"));
 *     QuarrySession session = quarry.connect("shop");
 *     QuarryRows rows = session.query("SELECT name FROM item WHERE price < ?", 10)) {
 *   while (rows.next()) {
 *     System.out.println(rows.get(0, String.class));
 *   }
 * }
 * }</pre>
 */
public final class Quarry implements AutoCloseable {
  private final GuestDatabase database;

  private Quarry(GuestDatabase database) {
    this.database = database;
  }

  /**
   * Opens or creates a data directory, with budgets that derive from a quarter of the JVM's heap.
   *
   * @param directory where the data is kept
   * @return the open database
   * @throws SQLException if the directory is in use or cannot be written
   */
  public static Quarry open(Path directory) throws SQLException {
    return open(directory, LocalDatabase.guestHeapBytes());
  }

  /**
   * Opens or creates a data directory.
   *
   * @param directory where the data is kept
   * @param memoryBytes the size from which all memory budgets derive
   * @return the open database
   * @throws SQLException if the directory is in use or cannot be written
   */
  public static Quarry open(Path directory, long memoryBytes) throws SQLException {
    Preconditions.checkArgument(memoryBytes > 0, "memoryBytes must be positive");
    return new Quarry(GuestDatabase.open(requireNonNull(directory), memoryBytes, null));
  }

  /**
   * Creates a database that lives in memory until it is closed.
   *
   * @return the open database
   * @throws SQLException if RocksDB's native library cannot be loaded
   */
  public static Quarry openInMemory() throws SQLException {
    return new Quarry(GuestDatabase.open(null, LocalDatabase.guestHeapBytes(), null));
  }

  /**
   * Opens a session that has every privilege.
   *
   * @param name the database to select, as by {@code USE}; it is created if it is missing
   * @return the session, in autocommit mode
   * @throws SQLException if the name is not valid, or this is closed
   */
  public QuarrySession connect(String name) throws SQLException {
    return new QuarrySession(database.connect(name, false));
  }

  /** Stops running statements, closes all sessions, and frees all threads, files and memory. */
  @Override
  public void close() {
    database.close();
  }
}
