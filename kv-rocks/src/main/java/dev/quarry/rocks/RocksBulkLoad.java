package dev.quarry.rocks;

import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.buffer.EntryScan;
import dev.quarry.kv.buffer.EntrySorter;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/** Sorts its entries on the disk, and then ingests them as files, or logs them if they are few. */
final class RocksBulkLoad implements BulkLoad {
  /** Below this, the syncs of an ingestion take longer than the log does. */
  private static final long MAX_LOGGED_BYTES = 1 << 20;

  private final RocksStore store;
  private final Path scratch;
  private final BooleanSupplier cancelled;
  private final EntrySorter sorter;

  RocksBulkLoad(RocksStore store, Path scratch, long memoryPerLane, BooleanSupplier cancelled) {
    this.store = store;
    this.scratch = scratch;
    this.cancelled = cancelled;
    sorter = new EntrySorter(scratch, memoryPerLane, store.reserve::check);
  }

  @Override
  public Lane newLane() {
    return sorter.newLane();
  }

  @Override
  public void store() {
    try {
      write();
    } finally {
      store.committer.highestKeys.forgetAll();
    }
  }

  private void write() {
    if (sorter.bytes() <= MAX_LOGGED_BYTES) {
      log();
      return;
    }
    try (SortedFiles files = new SortedFiles(store.rocks, scratch, store.reserve, cancelled)) {
      files.build(sorter);
      // The ingestion flushes while all writes are stopped, and should find little left.
      store.rocks.flush();
      files.ingest();
    }
  }

  private void log() {
    BatchBuilder batch = new BatchBuilder();
    for (KeyRange part : sorter.partition(MAX_LOGGED_BYTES)) {
      for (EntryScan entry = sorter.scanSpilled(part); entry.next(); ) {
        batch.put(entry.key(), entry.value());
      }
    }
    if (!batch.isEmpty()) {
      store.rocks.writer.write(batch, true, store.sync::startEarly);
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
