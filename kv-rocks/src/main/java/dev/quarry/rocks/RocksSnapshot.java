package dev.quarry.rocks;

import com.google.common.base.Preconditions;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;

/** A native snapshot, freed when the last of its holders closes it. */
final class RocksSnapshot implements Snapshot {
  private final Rocks rocks;
  private final org.rocksdb.Snapshot handle;
  private final long version;
  // Made when first needed: most snapshots last for one sync, and are read from the page cache.
  private volatile @Nullable ReadOptions cacheOnly;
  private volatile @Nullable ReadOptions caching;

  private final AtomicInteger holders = new AtomicInteger(1);

  RocksSnapshot(Rocks rocks, org.rocksdb.Snapshot handle) {
    this.rocks = rocks;
    this.handle = handle;
    version = handle.getSequenceNumber();
  }

  /** Adds a holder, unless the last one has gone. */
  boolean tryHold() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  org.rocksdb.Snapshot handle() {
    checkHeld();
    return handle;
  }

  ReadOptions readOptions(Access access) {
    checkHeld();
    ReadOptions options = access == Access.CACHE_ONLY ? cacheOnly : caching;
    if (options == null) {
      makeOptions();
      return readOptions(access);
    }
    return options;
  }

  private synchronized void makeOptions() {
    if (caching == null) {
      cacheOnly = Access.CACHE_ONLY.newOptions().setSnapshot(handle);
      caching = Access.CACHING.newOptions().setSnapshot(handle);
    }
  }

  private void checkHeld() {
    Preconditions.checkState(holders.get() > 0, "the snapshot is closed");
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public Cursor openCursor() {
    return new StoredCursor(rocks, () -> this, () -> Access.BULK);
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      rocks.free(this);
    }
  }

  void free() {
    ReadOptions first = cacheOnly;
    ReadOptions second = caching;
    try (first;
        second) {
      rocks.db.releaseSnapshot(handle);
    }
  }
}
