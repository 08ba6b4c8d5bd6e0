package dev.quarry.embedded;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An engine on a RocksDB store, in a directory or in memory. */
public final class LocalDatabase implements AutoCloseable {
  /** Runs once, while the first caller unpacks RocksDB's native library. */
  private static final Thread PRELOADER = new Thread(Engine::loadClasses, "quarry-start");

  static {
    PRELOADER.start();
  }

  private final RocksStore store;
  private final EngineOptions options;
  private final Engine engine;

  private LocalDatabase(
      RocksStore store, EngineOptions options, @Nullable Integer lowerCaseTableNames) {
    this.store = store;
    this.options = options;
    // Two threads that initialise classes which refer to each other could deadlock.
    Uninterruptibles.joinUninterruptibly(PRELOADER);
    try {
      engine = new Engine(store, options, lowerCaseTableNames);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /**
   * Opens or creates a database, with every budget derived from the JVM's maximum heap.
   *
   * @throws StoreException with one line for the user, if the directory cannot be used
   */
  public static LocalDatabase open(Path directory) {
    return open(directory, null);
  }

  /**
   * The same, with a choice of how names compare.
   *
   * @param lowerCaseTableNames 0 or 1, which a new directory keeps for good; null for what it has
   */
  public static LocalDatabase open(Path directory, @Nullable Integer lowerCaseTableNames) {
    return open(directory, Runtime.getRuntime().maxMemory(), lowerCaseTableNames);
  }

  /**
   * The same, with budgets as for a heap of that size.
   *
   * @param directory null for a database in memory
   */
  public static LocalDatabase open(
      @Nullable Path directory, long heapBytes, @Nullable Integer lowerCaseTableNames) {
    StoreLimits limits = StoreLimits.forHeap(heapBytes);
    return new LocalDatabase(
        directory == null ? RocksStore.openInMemory(limits) : RocksStore.open(directory, limits),
        EngineOptions.forHeap(heapBytes),
        lowerCaseTableNames);
  }

  public static LocalDatabase open(Path directory, StoreLimits limits, EngineOptions options) {
    return new LocalDatabase(RocksStore.open(directory, limits), options, null);
  }

  /** The part of the heap that a database takes for its own when it is a program's guest. */
  public static long guestHeapBytes() {
    return Runtime.getRuntime().maxMemory() / 4;
  }

  /** A database in memory that starts with all that has been committed in this one. */
  public LocalDatabase copyInMemory() {
    return new LocalDatabase(store.copyInMemory(), options, null);
  }

  public Engine engine() {
    return engine;
  }

  @Override
  public void close() {
    engine.close();
    store.close();
  }
}
