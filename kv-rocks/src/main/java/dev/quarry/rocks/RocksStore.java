package dev.quarry.rocks;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Backup;
import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.Capability;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.buffer.WriteBuffer;
import dev.quarry.rocks.lock.LockManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The store in a directory of this machine, or in its memory. */
public final class RocksStore implements Store {
  private static final Logger LOG = LoggerFactory.getLogger(RocksStore.class);

  final Rocks rocks;
  final LockManager locks;
  final GroupSync sync;
  final Committer committer;
  final DiskReserve reserve;

  private final Path scratch;
  private @Nullable Path cache;
  private final StoreLimits limits;
  private final Regions regions;
  private final Queue<KeyRange> unreclaimed = new ConcurrentLinkedQueue<>();
  private final ReadWriteLock backingUp = new ReentrantReadWriteLock();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Work that arrives after closing is dropped: none of it matters for what is stored. */
  private final ScheduledThreadPoolExecutor upkeep =
      new ScheduledThreadPoolExecutor(
          2,
          new ThreadFactoryBuilder().setNameFormat("quarry-store-upkeep").setDaemon(true).build(),
          new ThreadPoolExecutor.DiscardPolicy());

  private RocksStore(Path scratch, StoreLimits limits, Rocks rocks, Disk disk) {
    this.scratch = scratch;
    this.limits = limits;
    this.rocks = rocks;
    locks = new LockManager(limits.locksPerTransaction());
    sync = new GroupSync(rocks, disk);
    reserve = new DiskReserve(disk, scratch, limits);
    // These searches may be long, and must leave a thread for the syncs of relaxed commits.
    Executor oneAtATime = MoreExecutors.newSequentialExecutor(upkeep);
    committer =
        new Committer(
            rocks, sync, scratch, reserve, task -> oneAtATime.execute(() -> attempt(task)));
    regions = new Regions(rocks);
  }

  /**
   * Opens the store in a directory, or creates it there. A failure's message is one line for the
   * user.
   */
  public static RocksStore open(Path path, StoreLimits limits) {
    return open(path, limits, new Disk());
  }

  static RocksStore open(Path path, StoreLimits limits, Disk disk) {
    DataDirectory directory = DataDirectory.open(path);
    Rocks rocks = Rocks.open(directory, limits);
    try {
      directory.resetScratch();
    } catch (StoreException e) {
      rocks.close();
      throw e;
    }
    RocksStore store = start(directory.scratch(), limits, rocks, disk);
    store.cache = directory.cache();
    return store;
  }

  /** An empty store that lasts until it is closed. */
  public static RocksStore openInMemory(StoreLimits limits) {
    return startInMemory(Rocks.openInMemory(limits), limits);
  }

  /** A store in memory that starts with what this one holds now. */
  public RocksStore copyInMemory() {
    Rocks copy = Rocks.openInMemory(limits);
    try {
      rocks.copyTo(copy);
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
    return startInMemory(copy, limits);
  }

  /** Large transactions still spill to real files, which vanish when they are closed. */
  private static RocksStore startInMemory(Rocks rocks, StoreLimits limits) {
    return start(Path.of(System.getProperty("java.io.tmpdir")), limits, rocks, new Disk.Absent());
  }

  private static RocksStore start(Path scratch, StoreLimits limits, Rocks rocks, Disk disk) {
    RocksStore store = new RocksStore(scratch, limits, rocks, disk);
    rocks.writer.start();
    store.sync.start();
    store.repeat(1000, () -> rocks.run(db -> rocks.iterators.closeIdle()));
    store.repeat(250, () -> rocks.run(rocks.earlyFlush::consider));
    store.repeat(250, () -> rocks.run(rocks.writer::releaseLog));
    store.repeat(250, () -> rocks.run(store::deleteDroppedFiles));
    store.repeat(1000, store::sync);
    return store;
  }

  /** A failure, as on a full disk, must not end the repeats. */
  @SuppressWarnings("FutureReturnValueIgnored") // the tasks end only when the store closes
  private void repeat(long milliseconds, Runnable task) {
    upkeep.scheduleWithFixedDelay(
        () -> attempt(task), milliseconds, milliseconds, TimeUnit.MILLISECONDS);
  }

  private static void attempt(Runnable task) {
    try {
      task.run();
    } catch (StoreException e) {
      LOG.debug("Upkeep is left for later", e);
    }
  }

  WriteBuffer newWriteBuffer() {
    return new WriteBuffer(scratch, limits.writeBufferBytes());
  }

  /** Has the disk under spaces whose drop is durable freed, without waiting for compaction. */
  void reclaim(List<KeyRange> dropped) {
    unreclaimed.addAll(dropped);
  }

  /** Not under a backup, whose table files may not have the drop yet. */
  void deleteDroppedFiles(RocksDB db) throws RocksDBException {
    if (backingUp.writeLock().tryLock()) {
      try {
        deleteUnreclaimed(db);
      } finally {
        backingUp.writeLock().unlock();
      }
    }
  }

  private void deleteUnreclaimed(RocksDB db) throws RocksDBException {
    List<byte[]> bounds = new ArrayList<>();
    for (KeyRange range; (range = unreclaimed.poll()) != null; ) {
      bounds.addAll(List.of(range.low(), range.high()));
    }
    if (!bounds.isEmpty()) {
      db.deleteFilesInRanges(db.getDefaultColumnFamily(), bounds, false);
    }
  }

  @Override
  public boolean has(Capability capability) {
    return capability != Capability.REMOTE_FRAGMENTS;
  }

  @Override
  public Transaction newTransaction() {
    return new RocksTransaction(this);
  }

  @Override
  public Snapshot snapshot() {
    return sync.holdPublished();
  }

  @Override
  public Snapshot newestSnapshot() {
    committer.awaitCommitsInFlight();
    return rocks.takeSnapshot();
  }

  @Override
  public void sync() {
    if (sync.hasUnsynced()) {
      StoreException.await(sync.join(true));
    }
  }

  @Override
  public void setSyncOnCommit(boolean on) {
    sync.setSyncOnCommit(on);
  }

  @Override
  public long syncCount() {
    return sync.syncCount();
  }

  @Override
  public void addCommitListener(CommitListener listener) {
    committer.addListener(listener);
  }

  @Override
  public void removeCommitListener(CommitListener listener) {
    committer.removeListener(listener);
  }

  @Override
  public void setDeadlockListener(Consumer<List<LockWait>> listener) {
    locks.setDeadlockListener(listener);
  }

  @Override
  public BulkLoad newBulkLoad(BooleanSupplier cancelled) {
    return new RocksBulkLoad(this, scratch, limits.writeBufferBytes(), cancelled);
  }

  @Override
  public Path scratchDirectory() {
    reserve.check();
    return scratch;
  }

  @Override
  public @Nullable Path cacheDirectory() {
    return cache;
  }

  @Override
  public Backup backUp(Path directory, int keep, Backup.Watcher watcher) {
    backingUp.readLock().lock();
    try {
      return new BackupWriter(rocks, directory, watcher).write(keep);
    } finally {
      backingUp.readLock().unlock();
    }
  }

  @Override
  public long approximateSize(KeyRange range) {
    return regions.size(range.low(), range.high());
  }

  @Override
  public List<KeyRange> regions(KeyRange range, int count) {
    return regions.split(range, count);
  }

  @Override
  public long counter(byte[] key) {
    byte[] value = rocks.call(db -> db.get(key));
    return value == null ? 0 : Longs.fromByteArray(value);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      locks.close();
      upkeep.shutdownNow();
      sync.close();
      try {
        rocks.close();
      } finally {
        Uninterruptibles.awaitTerminationUninterruptibly(upkeep);
      }
    }
  }
}
