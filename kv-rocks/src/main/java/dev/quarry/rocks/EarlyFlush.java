package dev.quarry.rocks;

import java.util.concurrent.atomic.LongAdder;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Flushes the memtable before it is full when scans far outnumber writes. A scan steps over every
 * old version of a row that the memtable holds, and a flush keeps only those that a snapshot needs.
 */
final class EarlyFlush {
  /** Fewer would make many small files, and cost scans little. */
  private static final long MIN_ENTRIES = 30_000;

  /** Flushing and compacting an entry costs about as much as this many steps of a scan. */
  private static final long STEPS_PER_ENTRY = 10;

  private final LongAdder steps = new LongAdder();
  private long lastEntries;

  void countSteps(long count) {
    steps.add(count);
  }

  /** Called now and then, by one thread. It does not wait for the flush. */
  void consider(RocksDB db) throws RocksDBException {
    long entries = db.getLongProperty("rocksdb.num-entries-active-mem-table");
    if (entries < lastEntries) {
      steps.reset(); // they were taken over an earlier memtable
    }
    lastEntries = entries;
    if (entries >= MIN_ENTRIES && steps.sum() >= STEPS_PER_ENTRY * entries) {
      steps.reset();
      try (FlushOptions options = new FlushOptions()) {
        db.flush(options.setWaitForFlush(false).setAllowWriteStall(true));
      }
    }
  }
}
