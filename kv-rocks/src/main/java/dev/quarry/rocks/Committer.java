package dev.quarry.rocks;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.WouldBlock;
import dev.quarry.kv.buffer.EntryScan;
import dev.quarry.kv.buffer.WriteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a transaction's changes: small ones as one write to the log, large ones as files. */
final class Committer {
  /** Writing more than this would hold up the other connections of an event loop. */
  private static final long MAX_BYTES_WITHOUT_BLOCKING = 256 << 10;

  /** A dropped space of more keys is deleted as a range. */
  private static final int MAX_KEYS_DROPPED_SINGLY = 200;

  private final Rocks rocks;
  private final Runnable startSync;
  private final Path scratch;
  private final DiskReserve reserve;
  private volatile List<CommitListener> listeners = List.of();

  /** Each commit holds the read lock from when it tells the listeners until it is visible. */
  private final ReadWriteLock inFlight = new ReentrantReadWriteLock();

  final HighestKeys highestKeys;

  Committer(Rocks rocks, GroupSync sync, Path scratch, DiskReserve reserve, Executor background) {
    highestKeys = new HighestKeys(rocks, this::awaitCommitsInFlight, background);
    this.rocks = rocks;
    startSync = sync::startEarly;
    this.reserve = reserve;
    this.scratch = scratch;
  }

  synchronized void addListener(CommitListener listener) {
    listeners = Stream.concat(listeners.stream(), Stream.of(listener)).toList();
  }

  synchronized void removeListener(CommitListener listener) {
    listeners = listeners.stream().filter(other -> !other.equals(listener)).toList();
  }

  @SuppressWarnings("LockNotBeforeTry") // getting the lock is all there is to do
  void awaitCommitsInFlight() {
    inFlight.writeLock().lock();
    inFlight.writeLock().unlock();
  }

  /** Makes the changes visible to locking reads. They still have to be synced. */
  void apply(Changes changes, boolean mayBlock, BooleanSupplier cancelled) {
    WriteBuffer writes = changes.writes;
    if (!mayBlock && (writes.hasSpilled() || writes.memoryUsed() > MAX_BYTES_WITHOUT_BLOCKING)) {
      throw WouldBlock.INSTANCE;
    }
    // Dropping is how space is got back.
    if (changes.dropped.isEmpty()) {
      reserve.check();
    }
    try {
      if (writes.hasSpilled()) {
        ingest(changes, cancelled);
      } else {
        log(changes, mayBlock);
      }
    } finally {
      changes.batch.clear();
    }
  }

  private void log(Changes changes, boolean mayBlock) {
    beginFlight(mayBlock);
    try {
      List<CommitListener> told = listeners;
      Bytes previous = changes.previousKey;
      previous.resize(0);
      for (EntryScan entry = changes.writes.scanMemory(); entry.next(); ) {
        if (!changes.dropped.isEmpty() && changes.drops(entry.key())) {
          continue;
        }
        for (int i = 0; i < told.size(); i++) {
          told.get(i).keyWritten(entry.key());
        }
        if (previous.length() > 0
            && Keys.space(previous.data()) != Keys.space(entry.key().data())) {
          highestKeys.raise(previous);
        }
        previous.set(entry.key());
        if (entry.isDeletion()) {
          changes.batch.delete(entry.key());
        } else {
          changes.batch.put(entry.key(), entry.value());
        }
      }
      if (previous.length() > 0) {
        highestKeys.raise(previous);
      }
      changes.addCountersToBatch();
      addDrops(changes);
      write(changes.batch, mayBlock);
    } finally {
      inFlight.readLock().unlock();
    }
  }

  private void ingest(Changes changes, BooleanSupplier cancelled) {
    try (SortedFiles files = new SortedFiles(rocks, scratch, reserve, cancelled)) {
      files.build(changes.writes);
      // Counters go first: one that is too high after a crash does no harm.
      changes.addCountersToBatch();
      write(changes.batch, true);
      // The ingestion flushes while all writes are stopped, and should find little left.
      rocks.flush();
      beginFlight(true);
      try {
        files.spaces().forEach(this::announceSpace);
        files.ingest();
        addDrops(changes);
        write(changes.batch, true);
      } finally {
        inFlight.readLock().unlock();
      }
    }
  }

  private void beginFlight(boolean mayBlock) {
    if (mayBlock) {
      inFlight.readLock().lock();
    } else if (!Uninterruptibles.tryLockUninterruptibly(inFlight.readLock(), Duration.ZERO)) {
      throw WouldBlock.INSTANCE;
    }
  }

  private void addDrops(Changes changes) {
    for (KeyRange keys : changes.dropped) {
      announceSpace(Keys.space(keys.low()));
      // Each range deletion slows all reads until the memtable is flushed.
      List<Bytes> few = fewKeysOf(keys);
      if (few == null) {
        changes.batch.deleteRange(keys);
      } else {
        few.forEach(changes.batch::delete);
      }
    }
  }

  /** All keys of a range, or null if they are many or costly to find. */
  private @Nullable List<Bytes> fewKeysOf(KeyRange range) {
    List<Bytes> keys = new ArrayList<>();
    try (Cursor newest = new StoredCursor(rocks, null, () -> Access.BRIEF)) {
      for (newest.seek(range, false); newest.next(); ) {
        if (keys.size() == MAX_KEYS_DROPPED_SINGLY) {
          return null;
        }
        Bytes key = new Bytes();
        key.set(newest.key());
        keys.add(key);
      }
      return keys;
    } catch (WouldBlock tooCostly) {
      return null;
    }
  }

  private void announceSpace(int space) {
    highestKeys.forget(space);
    listeners.forEach(listener -> listener.spaceWritten(space));
  }

  private void write(BatchBuilder batch, boolean mayBlock) {
    if (!batch.isEmpty()) {
      rocks.writer.write(batch, mayBlock, startSync);
      batch.clear();
    }
  }
}
