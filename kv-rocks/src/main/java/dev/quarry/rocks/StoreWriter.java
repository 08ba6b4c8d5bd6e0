package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import dev.quarry.rocks.cache.Page;
import dev.quarry.rocks.cache.PageCache;
import dev.quarry.rocks.cache.PageLoad;
import dev.quarry.rocks.log.CommitLog;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every change to the database goes through here, one at a time, so the log and the page cache see
 * each.
 */
final class StoreWriter implements AutoCloseable {
  /** How long a thread that may not block waits for another's write. */
  private static final Duration SHORT_WAIT = Duration.ofMillis(10);

  /** A larger batch evicts the pages that it touches, rather than fill the cache with its rows. */
  private static final int MAX_CACHED_BATCH_BYTES = 256 << 10;

  /** So many take RocksDB about as long as a sync, which therefore runs meanwhile. */
  private static final int MIN_OVERLAPPED_WRITES = 200;

  /** A write takes a few microseconds, which is less than going to sleep does. */
  private static final int SPINS = 400;

  private static final Logger LOG = LoggerFactory.getLogger(StoreWriter.class);

  final PageCache cache;
  private final Rocks rocks;
  private final Lock lock = new ReentrantLock();
  private final WriteOptions waiting = new WriteOptions().setDisableWAL(true);
  private final WriteOptions notWaiting =
      new WriteOptions().setDisableWAL(true).setNoSlowdown(true);
  private final WriteBatch nothing = new WriteBatch();
  private final BatchReader records = new BatchReader();

  /** Null for a store in memory, where nothing outlives a crash. */
  private final @Nullable CommitLog log;

  StoreWriter(Rocks rocks, long cacheBytes, @Nullable CommitLog log) {
    this.rocks = rocks;
    this.log = log;
    cache = new PageCache(cacheBytes);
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

  /**
   * Applies a batch atomically, without syncing it.
   *
   * @param startSync has the log written on another thread
   */
  void write(BatchBuilder builder, boolean mayBlock, Runnable startSync) {
    byte[] batch = builder.toArray();
    int slot = rocks.gate.enter();
    try (WriteBatch nativeBatch = new WriteBatch(batch)) {
      lock(mayBlock);
      try {
        long version = rocks.db.getLatestSequenceNumber() + builder.count();
        WriteOptions options = mayBlock ? waiting : notWaiting;
        if (log == null) {
          rocks.db.write(options, nativeBatch);
        } else if (mayBlock && builder.count() >= MIN_OVERLAPPED_WRITES) {
          log.checkWritable();
          // RocksDB refuses even this while it is out of space. That passes; a failed log does not.
          rocks.db.write(options, nothing);
          log.add(version, batch);
          applyLogged(log, nativeBatch, startSync);
        } else {
          log.checkWritable();
          rocks.db.write(options, nativeBatch);
          log.add(version, batch);
        }
        tellCache(batch, version);
      } finally {
        lock.unlock();
      }
    } catch (RocksDBException e) {
      throw Rocks.failure(e);
    } finally {
      rocks.gate.leave(slot);
    }
  }

  private void applyLogged(CommitLog ahead, WriteBatch batch, Runnable startSync) {
    try {
      startSync.run();
      rocks.db.write(waiting, batch);
    } catch (RocksDBException | RuntimeException | Error e) {
      ahead.fail(e);
      throw new StoreException(
          StoreException.Reason.OUTCOME_UNKNOWN, "a logged commit failed: " + e.getMessage(), e);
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

  /** Logs every commit that a snapshot can see by now. As {@link CommitLog#write}. */
  boolean writeLog(RocksDB db, boolean sync) {
    // A commit shows in RocksDB a moment before the log has it, and the cache hears of it last.
    long newest = db.getLatestSequenceNumber();
    while (!cache.hasReached(newest)) {
      if (tryLock() || Uninterruptibles.tryLockUninterruptibly(lock, SHORT_WAIT)) {
        lock.unlock();
        break;
      }
    }
    return requireNonNull(log).write(sync);
  }

  /** Lets the log overwrite what the table files have. Called now and then. */
  void releaseLog(RocksDB db) throws RocksDBException {
    if (log != null) {
      // Each entry took one version. In this order, a write or a flush in between only lowers it.
      log.noteFlushed(
          db.getLatestSequenceNumber()
              - db.getLongProperty("rocksdb.num-entries-active-mem-table")
              - db.getLongProperty("rocksdb.num-entries-imm-mem-tables"));
    }
  }

  /** Runs a change of some spaces that goes straight into table files. */
  void change(Set<Integer> spaces, Rocks.Action change) {
    lock(true);
    try {
      if (log != null) {
        log.checkWritable();
      }
      // Recovery replays only what is newer than all table files, and a backup takes only those.
      rocks.run(Rocks::flushAtOnce);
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
        notWaiting;
        nothing;
        log) {
      cache.forgetAll();
      if (log != null) {
        Rocks.flushAtOnce(rocks.db);
        log.clear();
      }
    } catch (IOException | RocksDBException e) {
      LOG.warn("The next start will replay the log: {}", e.getMessage());
    } finally {
      lock.unlock();
    }
  }
}
