package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.kv.WouldBlock;
import dev.quarry.kv.buffer.BufferedTransaction;
import dev.quarry.kv.buffer.Lookup;
import dev.quarry.kv.buffer.WriteBuffer;
import dev.quarry.rocks.lock.Grant;
import dev.quarry.rocks.lock.Key;
import dev.quarry.rocks.lock.LockOwner;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A transaction on RocksDB: it locks before it writes, so its commit cannot conflict. */
final class RocksTransaction extends BufferedTransaction implements LockOwner.Waiter {
  private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

  /** A transaction with this many writes repays an attempt to lock a whole space. */
  private static final int MANY_WRITES = 64;

  private final RocksStore store;
  private final Rocks rocks;
  private final Changes changes;

  private final LockOwner locks;
  private final CachedCursor newest;
  private final EmptyTails emptyTails;
  private final Bytes ignoredValue = new Bytes();
  private final WholeSpaces wholeSpaces;
  private final Crowd.Member committer = new Crowd.Member();
  private volatile @Nullable RocksSnapshot snapshot;

  private boolean callerAwaitsCommits;
  private CompletableFuture<Void> lastCommit = DONE;

  private boolean expectsNoRivals;

  /** Whether anything was read from the newest state, which may not be durable yet. */
  private boolean readsNewest;

  RocksTransaction(RocksStore store) {
    super(store.newWriteBuffer(), store.newWriteBuffer());
    this.store = store;
    rocks = store.rocks;
    changes = new Changes(writes);
    locks = new LockOwner(store.locks, this);
    wholeSpaces = new WholeSpaces(locks);
    newest = newestCursor();
    emptyTails = new EmptyTails(newest, locks);
  }

  private CachedCursor newestCursor() {
    return new CachedCursor(
        rocks,
        null,
        () -> {
          readsNewest = true;
          return rocks.pace.access(mayBlock());
        });
  }

  @Override
  public void setOwner(long owner) {
    locks.setName(owner);
  }

  @Override
  public List<LockWait> lockWaits() {
    return locks.waits();
  }

  @Override
  public long lockWaitNanos() {
    return locks.waitedNanos();
  }

  @Override
  public boolean isCancelled() {
    return cancellation().getAsBoolean();
  }

  @Override
  public void expectWaitsForCommits(boolean waits) {
    callerAwaitsCommits = waits;
  }

  @Override
  public boolean isWaiting() {
    return locks.isWaiting();
  }

  @Override
  protected void unlockWritesFrom(long mark) {
    locks.unlockWritesFrom(mark);
  }

  @Override
  protected Cursor openStored(ReadMode mode) {
    return mode.lock() == LockMode.NONE
        ? new CachedCursor(rocks, this::snapshot, () -> rocks.pace.access(mayBlock()))
        : new LockingCursor(newestCursor(), locks, mode, this::isolation);
  }

  @Override
  public RocksSnapshot snapshot() {
    RocksSnapshot taken = snapshot;
    return taken != null ? taken : takeSnapshot();
  }

  private synchronized RocksSnapshot takeSnapshot() {
    RocksSnapshot taken = snapshot;
    if (taken == null) {
      readsNewest |= !lastCommit.isDone();
      // A lock may have been let go by a commit that is not published yet, and must not be missed.
      taken = readsNewest || locks.holdsAny() ? rocks.takeSnapshot() : store.sync.holdPublished();
      snapshot = taken;
    }
    return taken;
  }

  @Override
  protected boolean hasSnapshot() {
    return snapshot != null;
  }

  @Override
  protected void dropSnapshot() {
    RocksSnapshot taken = snapshot;
    if (taken != null) {
      snapshot = null;
      taken.close();
    }
  }

  @Override
  public boolean insert(
      byte[] key, int keyLength, byte[] value, int valueLength, LockMode duplicateLock) {
    checkRoom(writes);
    boolean free =
        holdsSpaceOf(key)
            ? !exists(key, keyLength, true)
            : emptyTails.covers(key, keyLength)
                ? !exists(key, keyLength, false)
                : lockIfMissing(Key.copyOf(key, keyLength), duplicateLock);
    if (free) {
      writes.put(key, keyLength, value, valueLength);
    }
    return free;
  }

  private boolean lockIfMissing(Key key, LockMode duplicateLock) {
    Grant grant = locks.lockToWrite(key, WaitPolicy.SKIP_LOCKED);
    if (grant == Grant.REFUSED) {
      // A duplicate is to wait neither for readers nor for gaps.
      if (lockIfPresent(key, duplicateLock)) {
        return false;
      }
      grant = locks.lockToWrite(key, WaitPolicy.WAIT);
    }
    if (exists(key.bytes(), key.bytes().length, true)) {
      locks.keepToRead(key, grant, duplicateLock);
      return false;
    }
    return true;
  }

  private boolean lockIfPresent(Key key, LockMode mode) {
    Grant grant = locks.lockToRead(key, mode, WaitPolicy.WAIT);
    boolean present = false;
    try {
      present = exists(key.bytes(), key.bytes().length, true);
      return present;
    } finally {
      if (!present && grant == Grant.NEW) {
        locks.unlock(key);
      }
    }
  }

  private boolean exists(byte[] key, int keyLength, boolean mayBeStored) {
    Lookup written = writes.getNewest(key, keyLength, ignoredValue);
    return written == Lookup.UNWRITTEN
        ? mayBeStored && isStored(key, keyLength)
        : written == Lookup.FOUND;
  }

  /** The key is locked. */
  private boolean isStored(byte[] key, int keyLength) {
    return !store.committer.highestKeys.isKnownAbsent(key, keyLength)
        && newest.getUnlikely(key, keyLength);
  }

  @Override
  public void put(byte[] key, int keyLength, byte[] value, int valueLength) {
    lockToWrite(key, keyLength);
    writes.put(key, keyLength, value, valueLength);
  }

  @Override
  public void delete(byte[] key, int keyLength) {
    lockToWrite(key, keyLength);
    writes.delete(key, keyLength);
  }

  private void lockToWrite(byte[] key, int keyLength) {
    checkRoom(writes);
    if (!holdsSpaceOf(key) && !emptyTails.covers(key, keyLength)) {
      locks.lockToWrite(Key.copyOf(key, keyLength), WaitPolicy.WAIT);
    }
  }

  @Override
  public void expectNoRivals() {
    expectsNoRivals = true;
  }

  private boolean holdsSpaceOf(byte[] key) {
    return expectsNoRivals && writes.mark() >= MANY_WRITES && wholeSpaces.tryLock(Keys.space(key));
  }

  @Override
  protected void checkRoom(WriteBuffer buffer) {
    if (buffer.isMemoryFull()) {
      if (!mayBlock()) {
        throw WouldBlock.INSTANCE;
      }
      store.reserve.check();
    }
  }

  @Override
  public boolean hasStaleSnapshot() {
    return hasLastingSnapshot() && snapshot().version() < rocks.newestVersion();
  }

  @Override
  public void raiseCounter(byte[] key, long value) {
    changes.raiseCounter(key, value);
  }

  @Override
  public void drop(KeyRange keys) {
    changes.dropped.add(keys);
  }

  @Override
  public CompletableFuture<Void> commit() {
    if (changes.dropped.isEmpty()) {
      return apply() ? publish(false) : DONE;
    }
    List<KeyRange> dropped = List.copyOf(changes.dropped);
    apply();
    return publish(true).thenRun(() -> store.reclaim(dropped));
  }

  private CompletableFuture<Void> publish(boolean mustSync) {
    lastCommit =
        callerAwaitsCommits && (mayBlock() || store.sync.isQuickAlone(committer))
            ? store.sync.leadOrJoin(committer, mustSync)
            : store.sync.join(committer, mustSync);
    return lastCommit;
  }

  @Override
  public void commitAndSync() {
    List<KeyRange> dropped = List.copyOf(changes.dropped);
    apply();
    store.sync.syncHere();
    if (!dropped.isEmpty()) {
      store.reclaim(dropped);
    }
  }

  /** Ends the transaction, and returns whether its outcome waits for a sync. */
  private boolean apply() {
    boolean needsSync = !changes.isEmpty();
    try {
      if (needsSync) {
        store.committer.apply(changes, mayBlock(), cancellation());
      } else if (readsNewest) {
        needsSync = store.sync.publishedVersion() < rocks.newestVersion();
      }
    } catch (WouldBlock e) {
      throw e;
    } catch (RuntimeException | Error e) {
      rollback();
      throw e;
    }
    end();
    return needsSync;
  }

  @Override
  public void rollback() {
    end();
  }

  private void end() {
    if (locks.holdsAny() || locks.hasMerged()) {
      locks.releaseAll(hasWrites());
      emptyTails.clear();
    }
    wholeSpaces.clear();
    expectsNoRivals = false;
    forgetReads();
    readsNewest = false;
    if (!changes.isEmpty()) {
      changes.clear();
    }
  }
}
