package dev.quarry.embedded;

import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.kv.Store;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An engine on the RocksDB store in a directory. */
public final class LocalDatabase implements AutoCloseable {
  private final Store store;
  private final Engine engine;

  private LocalDatabase(Store store, Engine engine) {
    this.store = store;
    this.engine = engine;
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
    long heap = Runtime.getRuntime().maxMemory();
    return open(
        directory, StoreLimits.forHeap(heap), EngineOptions.forHeap(heap), lowerCaseTableNames);
  }

  public static LocalDatabase open(Path directory, StoreLimits limits, EngineOptions options) {
    return open(directory, limits, options, null);
  }

  private static LocalDatabase open(
      Path directory,
      StoreLimits limits,
      EngineOptions options,
      @Nullable Integer lowerCaseTableNames) {
    Store store = RocksStore.open(directory, limits);
    try {
      return new LocalDatabase(store, new Engine(store, options, lowerCaseTableNames));
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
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
