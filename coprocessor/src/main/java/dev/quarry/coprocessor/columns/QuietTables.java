package dev.quarry.coprocessor.columns;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WouldBlock;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Segments of the small tables that keep being scanned and not written, such as lists of codes.
 * Unlike a {@link TableCopy}, such a segment goes at the first write, so it always holds the rows
 * in key order and costs later writes nothing.
 */
public final class QuietTables {
  /** Building a segment costs about as much as this many scans. */
  private static final int SCANS_BEFORE_BUILDING = 3;

  private final ColumnCopy owner;
  private final ConcurrentMap<Integer, Watch> bySpace = new ConcurrentHashMap<>();

  /** One table since its last write. */
  private static final class Watch {
    final Table table;
    final AtomicInteger scans = new AtomicInteger();
    volatile @Nullable Built built;
    boolean ended;

    Watch(Table table) {
      this.table = table;
    }
  }

  private record Built(long version, MaskedSegment rows) {}

  QuietTables(ColumnCopy owner) {
    this.owner = owner;
  }

  /** All the table's rows as a transaction sees them, or null if it must read the store. */
  public @Nullable MaskedSegment rowsOf(Table table, Transaction transaction) {
    // A commit ends the watch before it shows, so the snapshot must be taken first.
    long version = transaction.snapshot().version();
    Watch watch = bySpace.get(table.clusteredKey().storageId());
    if (watch == null || watch.table != table || transaction.hasWrites()) {
      return null;
    }
    if (watch.scans.get() == SCANS_BEFORE_BUILDING) {
      if (!transaction.mayBlock()) {
        throw WouldBlock.INSTANCE;
      }
      if (watch.scans.compareAndSet(SCANS_BEFORE_BUILDING, Integer.MAX_VALUE)) {
        build(watch);
      }
    }
    Built built = watch.built;
    return built != null && built.version() <= version ? built.rows() : null;
  }

  /** Notes that a scan has read all of a table from the store, and found it small. */
  public void countScan(Table table) {
    int space = table.clusteredKey().storageId();
    Watch watch = bySpace.computeIfAbsent(space, unused -> new Watch(table));
    if (watch.table == table) {
      watch.scans.updateAndGet(scans -> scans < SCANS_BEFORE_BUILDING ? scans + 1 : scans);
    } else {
      forget(space);
    }
  }

  private void build(Watch watch) {
    try (Snapshot snapshot = owner.store.newestSnapshot()) {
      Segment segment =
          new GenerationBuilder(owner, watch.table.storedColumns())
              .buildOne(KeyCodec.range(watch.table.clusteredKey()), snapshot);
      if (segment == null || !owner.shelf.reserve(segment.retainedBytes())) {
        return;
      }
      synchronized (watch) {
        if (watch.ended) {
          owner.memory.release(segment.retainedBytes());
        } else {
          watch.built = new Built(snapshot.version(), MaskedSegment.whole(segment));
        }
      }
    }
  }

  void forget(int space) {
    Watch watch = bySpace.isEmpty() || !bySpace.containsKey(space) ? null : bySpace.remove(space);
    if (watch != null) {
      synchronized (watch) {
        watch.ended = true;
        Built built = watch.built;
        owner.memory.release(built == null ? 0 : built.rows().segment().retainedBytes());
      }
    }
  }

  void forgetAll() {
    bySpace.keySet().forEach(this::forget);
  }
}
