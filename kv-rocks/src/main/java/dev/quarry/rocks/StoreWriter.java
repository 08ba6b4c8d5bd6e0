package dev.quarry.rocks;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.WouldBlock;
import dev.quarry.rocks.cache.Page;
import dev.quarry.rocks.cache.PageCache;
import dev.quarry.rocks.cache.PageLoad;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Every change to the database goes through here, one at a time, so the page cache sees each. */
final class StoreWriter implements AutoCloseable {
  /** How long a thread that may not block waits for another's write. */
  private static final Duration SHORT_WAIT = Duration.ofMillis(10);

  /** A larger batch evicts the pages that it touches, rather than fill the cache with its rows. */
  private static final int MAX_CACHED_BATCH_BYTES = 256 << 10;

  /** A write takes a few microseconds, which is less than going to sleep does. */
  private static final int SPINS = 400;

  final PageCache cache;
  private final Rocks rocks;
  private final Lock lock = new ReentrantLock();
  private final WriteOptions waiting = new WriteOptions();
  private final WriteOptions notWaiting = new WriteOptions().setNoSlowdown(true);
  private final BatchReader records = new BatchReader();

  StoreWriter(Rocks rocks, long cacheBytes, boolean keepsLog) {
    this.rocks = rocks;
    cache = new PageCache(cacheBytes);
    waiting.setDisableWAL(!keepsLog);
    notWaiting.setDisableWAL(!keepsLog);
  }

  private boolean tryLock() {
    for (int i = 0; i < SPINS; i++) {
      if (lock.tryLock()) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  private void lock(boolean mayBlock) {
    if (tryLock()) {
      return;
    } else if (mayBlock) {
      lock.lock();
    } else if (!Uninterruptibles.tryLockUninterruptibly(lock, SHORT_WAIT)) {
      throw WouldBlock.INSTANCE;
    }
  }

  /** Applies a batch atomically, without syncing it. */
  void write(BatchBuilder builder, boolean mayBlock) {
    byte[] batch = builder.toArray();
    int slot = rocks.gate.enter();
    try (WriteBatch nativeBatch = new WriteBatch(batch)) {
      lock(mayBlock);
      try {
        rocks.db.write(mayBlock ? waiting : notWaiting, nativeBatch);
        tellCache(batch, rocks.db.getLatestSequenceNumber());
      } finally {
        lock.unlock();
      }
    } catch (RocksDBException e) {
      throw Rocks.failure(e);
    } finally {
      rocks.gate.leave(slot);
    }
  }

  private void tellCache(byte[] batch, long version) {
    try {
      for (records.open(batch); records.next(); ) {
        if (records.dropsRange()) {
          cache.forgetSpace(Keys.space(records.key.data()));
        } else if (batch.length > MAX_CACHED_BATCH_BYTES) {
          cache.forget(records.key);
        } else {
          cache.write(version, records.kind(), records.key, records.value());
        }
      }
    } catch (OutOfMemoryError failure) {
      cache.forgetAll(); // the commit stands, and the pages must not contradict it
    }
    cache.advanceTo(version);
  }

  /** Runs a change of some spaces that is no batch. */
  void change(Set<Integer> spaces, Rocks.Action change) {
    lock(true);
    try {
      spaces.forEach(cache::forgetSpace);
      rocks.run(change);
      cache.advanceTo(rocks.newestVersion());
    } finally {
      lock.unlock();
    }
  }

  /** Tells the cache of what was there at the start, without which it would serve no snapshot. */
  void start() {
    cache.advanceTo(rocks.newestVersion());
  }

  /** Loads a page from a key on, if that takes no waiting. */
  void loadPage(byte[] key) {
    PageLoad load = load(key);
    if (load != null && load.hasGrownDownward()) {
      loadGapBelow(key);
    }
  }

  /** Keys that come in descending order would otherwise each miss the page of the one before. */
  private void loadGapBelow(byte[] key) {
    byte[] spaceStart = KeyRange.ofSpace(Keys.space(key)).low();
    byte[] below;
    try (Cursor newest = new StoredCursor(rocks, null, () -> Access.BRIEF)) {
      below = newest.lastKey(new KeyRange(spaceStart, key));
    } catch (WouldBlock tooCostly) {
      return;
    }
    byte[] low = below == null ? spaceStart : below;
    Page page = cache.find(low, low.length);
    if (page == null || Arrays.compareUnsigned(page.high(), key) < 0) {
      load(page == null ? low : page.high());
    }
  }

  private @Nullable PageLoad load(byte[] low) {
    PageLoad load = null;
    if (tryLock()) {
      try {
        cache.advanceTo(rocks.newestVersion());
        load = cache.beginLoad(low);
      } finally {
        lock.unlock();
      }
    }
    if (load != null) {
      fill(load);
    }
    return load;
  }

  private void fill(PageLoad load) {
    try (Cursor newest = new StoredCursor(rocks, null, () -> Access.BRIEF)) {
      load.readFrom(newest);
      if (tryLock()) {
        try {
          cache.finishLoad(load);
        } finally {
          lock.unlock();
        }
      }
    } catch (WouldBlock tooCostly) {
      // The reader itself goes on to RocksDB.
    } finally {
      cache.abandon(load);
    }
  }

  /** To be called once the gate is closed. */
  @Override
  public void close() {
    lock(true);
    try (waiting;
        notWaiting) {
      cache.forgetAll();
    } finally {
      lock.unlock();
    }
  }
}
