package dev.quarry.hbase;

import com.google.common.primitives.UnsignedLongs;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Mode;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.kv.WouldBlock;
import dev.quarry.kv.buffer.BufferedTransaction;
import dev.quarry.kv.buffer.Lookup;
import dev.quarry.kv.buffer.WriteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A transaction on HBase. Its writes stay on this node until it commits. */
final class HBaseTransaction extends BufferedTransaction {
  private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

  /** After so many in one statement, inserts are locked together rather than one by one. */
  private static final int CAREFUL_INSERTS = 8;

  private static final long ROLLBACK_PATIENCE_SECONDS = 2;

  private final HBaseStore store;
  private final Bytes ignoredValue = new Bytes();
  private final Map<ByteString, Long> counters = new HashMap<>();
  private final List<KeyRange> dropped = new ArrayList<>();
  private final AtomicLong lockWaitNanos = new AtomicLong();
  private volatile @Nullable HBaseSnapshot snapshot;
  private volatile @Nullable Locks locks;
  private @Nullable FreeKeys freeKeys;
  private int statementInserts;
  private long owner;

  HBaseTransaction(HBaseStore store) {
    super(store.newWriteBuffer(), store.newWriteBuffer());
    this.store = store;
  }

  private void requireBlocking() {
    if (!mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
  }

  Locks locks() {
    requireBlocking();
    Locks held = locks;
    if (held == null) {
      held = new Locks(store, this, owner);
      locks = held;
    }
    return held;
  }

  /** Commits are always waited for. */
  @Override
  public void expectWaitsForCommits(boolean waits) {}

  /** Every store-wide lock would cost the other nodes a look, so keys are locked as ever. */
  @Override
  public void expectNoRivals() {}

  @Override
  public void setOwner(long newOwner) {
    owner = newOwner;
  }

  @Override
  public boolean isWaiting() {
    Locks held = locks;
    return held != null
        && held.local.state().getWaitsForList().stream()
            .anyMatch(blocker -> !store.activities.hasEnded(blocker));
  }

  @Override
  public List<LockWait> lockWaits() {
    Locks held = locks;
    return held == null ? List.of() : store.deadlocks.waitsOf(held.local.state());
  }

  void addLockWait(long nanos) {
    lockWaitNanos.addAndGet(nanos);
  }

  @Override
  public long lockWaitNanos() {
    return lockWaitNanos.get();
  }

  @Override
  public void beginStatement() {
    super.beginStatement();
    forgetFreeKeys();
  }

  private void forgetFreeKeys() {
    statementInserts = 0;
    if (freeKeys != null) {
      freeKeys.snapshot.close();
      freeKeys = null;
    }
  }

  @Override
  public void endStatement() {
    forgetFreeKeys();
    if (locks != null) {
      locks().releaseSpare();
      locks().lockWrites();
    }
  }

  @Override
  protected void unlockWritesFrom(long mark) {
    Locks held = locks;
    if (held != null) {
      held.undoWritesFrom(mark);
    }
  }

  @Override
  protected void checkRoom(WriteBuffer buffer) {
    requireBlocking();
  }

  @Override
  protected Cursor openStored(ReadMode mode) {
    return mode.lock() == LockMode.NONE
        ? new SnapshotCursor(this::snapshot)
        : new LockingCursor(this, mode);
  }

  @Override
  public synchronized HBaseSnapshot snapshot() {
    requireBlocking();
    HBaseSnapshot taken = snapshot;
    if (taken == null) {
      taken = store.snapshot();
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
    HBaseSnapshot taken = snapshot;
    if (taken != null) {
      snapshot = null;
      taken.close();
    }
  }

  /** Only the cluster could say that nobody has committed since. */
  @Override
  public boolean hasStaleSnapshot() {
    return hasLastingSnapshot();
  }

  @Override
  public boolean insert(
      byte[] key, int keyLength, byte[] value, int valueLength, LockMode duplicateLock) {
    Batches.checkSize(keyLength, valueLength);
    Locks held = locks();
    ByteString wanted = ByteString.copyFrom(key, 0, keyLength);
    Lookup written = writes.get(key, keyLength, Long.MAX_VALUE, ignoredValue);
    if (written == Lookup.FOUND) {
      return false;
    }
    boolean presumed = written == Lookup.UNWRITTEN && isPresumedFree(wanted, duplicateLock, held);
    if (written == Lookup.UNWRITTEN
        && !presumed
        && held.lockKey(wanted, Locks.modeOf(duplicateLock), Mode.EXCLUSIVE, WaitPolicy.WAIT)
            .hasValue()) {
      held.keepToRead(wanted);
      return false;
    }
    held.noteWrite(wanted, writes.mark(), Write.Kind.PUT, presumed);
    writes.put(key, keyLength, value, valueLength);
    return true;
  }

  /** A caller that would change a duplicate expects rivals, and must not be failed by one. */
  private boolean isPresumedFree(ByteString key, LockMode duplicateLock, Locks held) {
    if (duplicateLock == LockMode.EXCLUSIVE
        || ++statementInserts <= CAREFUL_INSERTS
        || held.isGranted(key)) {
      return false;
    } else if (freeKeys == null) {
      freeKeys = new FreeKeys(store.snapshot());
    }
    return freeKeys.wasFree(key);
  }

  @Override
  public void put(byte[] key, int keyLength, byte[] value, int valueLength) {
    Batches.checkSize(keyLength, valueLength);
    locks().noteWrite(ByteString.copyFrom(key, 0, keyLength), writes.mark(), Write.Kind.PUT, false);
    writes.put(key, keyLength, value, valueLength);
  }

  @Override
  public void delete(byte[] key, int keyLength) {
    Batches.checkSize(keyLength, 0);
    locks()
        .noteWrite(ByteString.copyFrom(key, 0, keyLength), writes.mark(), Write.Kind.DELETE, false);
    writes.delete(key, keyLength);
  }

  @Override
  public void raiseCounter(byte[] key, long value) {
    counters.merge(ByteString.copyFrom(key), value, UnsignedLongs::max);
  }

  @Override
  public void drop(KeyRange keys) {
    dropped.add(keys);
  }

  @Override
  public CompletableFuture<Void> commit() {
    if (locks != null || !counters.isEmpty() || !dropped.isEmpty()) {
      requireBlocking();
    }
    try {
      // A counter that is too high does no harm, so it need not wait for the outcome.
      counters.forEach(store::raiseCounter);
      dropped.forEach(range -> Drops.note(range, this));
      if (hasWrites()) {
        Commit commit = new Commit(store, locks(), writes, cancellation());
        try {
          long time = commit.run();
          dropped.forEach(range -> Drops.begin(range, time, store));
        } finally {
          locks = null;
        }
      }
    } finally {
      rollback();
    }
    return DONE;
  }

  @Override
  public void commitAndSync() {
    commitAndWait();
  }

  @Override
  public void rollback() {
    Locks held = locks;
    locks = null;
    forgetReads();
    forgetFreeKeys();
    counters.clear();
    dropped.clear();
    writes.rollbackTo(0);
    if (held != null) {
      CompletableFuture<Void> released = held.finish(Layout.ABORTED);
      if (mayBlock()) {
        awaitBriefly(released);
      }
    }
  }

  /**
   * The locks should be gone when the client hears of the end, but a fail-over is not waited out.
   */
  static void awaitBriefly(CompletableFuture<Void> released) {
    released.copy().completeOnTimeout(null, ROLLBACK_PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }
}
