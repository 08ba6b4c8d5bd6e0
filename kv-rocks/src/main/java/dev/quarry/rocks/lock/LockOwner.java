package dev.quarry.rocks.lock;

import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.kv.WouldBlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The locks of one transaction, and its waits for more. Used by one thread at a time. */
public final class LockOwner {
  /** What a wait must know about the transaction. */
  public interface Waiter {
    boolean mayBlock();

    boolean isCancelled();

    Duration lockTimeout();

    /** How much a rollback would undo. */
    long writeCount();
  }

  private static final long CANCELLATION_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int KEPT_CAPACITY = 1024;

  private final LockManager manager;
  private final Waiter waiter;
  private int gapCount;
  private boolean merged;
  ArrayList<KeyLock> keyLocks = new ArrayList<>();
  final List<Stripe> rangeStripes = new ArrayList<>();
  volatile @Nullable Request waiting;

  /** The write count at the start of the current wait, for the choice of a deadlock's victim. */
  volatile long weight;

  /** The spaces in which gaps were locked since the last merge. */
  private final Set<Integer> gapSpaces = new HashSet<>();

  public LockOwner(LockManager manager, Waiter waiter) {
    this.manager = manager;
    this.waiter = waiter;
  }

  public boolean holdsAny() {
    return !keyLocks.isEmpty() || !rangeStripes.isEmpty();
  }

  /** Whether the owner has outgrown single locks. */
  public boolean hasMerged() {
    return merged;
  }

  /** A number that has grown by the time that a commit to a space releases its locks. */
  public long commitCount(int space) {
    return manager.stripe(space).writerReleases();
  }

  /** Locks a key in order to read it. Only {@code SKIP_LOCKED} is ever refused. */
  public Grant lockToRead(Key key, LockMode mode, WaitPolicy policy) {
    return acquire(new Request(this, key, mode == LockMode.EXCLUSIVE, false), policy);
  }

  /** Locks a key exclusively, waiting also for the gap locks of others. */
  public void lockToWrite(Key key) {
    acquire(new Request(this, key, true, true), WaitPolicy.WAIT);
  }

  /** Gives back the lock that the last call granted as {@link Grant#NEW}. */
  public void unlockLast() {
    release(keyLocks.remove(keyLocks.size() - 1));
  }

  /** Keeps others from inserting a key that the owner has locked, also once it is unlocked. */
  public void lockGapAt(Key key) {
    tryLockGap(key, key.successor(), false);
  }

  /**
   * Keeps others from inserting from {@code low} up to but not including {@code high}. If another
   * owner may have done so already, locks nothing and returns the key to wait for.
   */
  public @Nullable Key tryLockGap(Key low, Key high, boolean backward) {
    gapCount++;
    gapSpaces.add(low.space());
    return manager.stripe(low.space()).tryLockGap(this, low, high, backward);
  }

  /** Locks every key of a range exclusively, if no other owner has a lock there. */
  public boolean tryLockRange(KeyRange range) {
    Key low = new Key(range.low());
    return manager.stripe(low.space()).tryLockRange(this, low, new Key(range.high()));
  }

  private Grant acquire(Request request, WaitPolicy policy) {
    mergeIfTooMany();
    Stripe stripe = manager.stripe(request.key.space());
    Grant grant = stripe.tryAcquire(request);
    if (grant != Grant.REFUSED || policy == WaitPolicy.SKIP_LOCKED) {
      return grant;
    }
    if (policy == WaitPolicy.NOWAIT) {
      throw new StoreException(Reason.LOCK_NOT_AVAILABLE, "the key is locked");
    }
    if (!waiter.mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
    weight = waiter.writeCount();
    waiting = request;
    stripe.enqueue(request);
    try {
      return await(stripe, request);
    } finally {
      waiting = null;
      stripe.dequeue(request);
    }
  }

  private Grant await(Stripe stripe, Request request) {
    // Nobody waits for an owner that holds nothing and stands last in its queue.
    if (holdsAny()) {
      manager.breakDeadlocks(request);
    }
    long start = System.nanoTime();
    long timeout = TimeUnit.NANOSECONDS.convert(waiter.lockTimeout());
    while (true) {
      if (request.victim) {
        throw new StoreException(Reason.DEADLOCK, "deadlock");
      }
      Grant grant = stripe.tryAcquire(request);
      if (grant != Grant.REFUSED) {
        return grant;
      }
      if (manager.isClosed()) {
        throw new StoreException(Reason.CLOSED, "the store is closed");
      }
      if (waiter.isCancelled() || Thread.currentThread().isInterrupted()) {
        throw new StoreException(Reason.CANCELLED, "the wait for a lock was cancelled");
      }
      long left = timeout - (System.nanoTime() - start);
      if (left <= 0) {
        throw new StoreException(Reason.LOCK_TIMEOUT, "the wait for a lock timed out");
      }
      LockSupport.parkNanos(this, Math.min(left, CANCELLATION_CHECK_NANOS));
    }
  }

  private void mergeIfTooMany() {
    if (Math.max(keyLocks.size(), gapCount) < manager.locksPerOwner()) {
      return;
    }
    Set<Integer> spaces = new HashSet<>(gapSpaces);
    for (KeyLock lock : keyLocks) {
      spaces.add(lock.key.space());
    }
    for (int space : spaces) {
      manager.stripe(space).merge(this, space);
    }
    keyLocks.clear();
    gapSpaces.clear();
    gapCount = 0;
    merged = true;
  }

  public void releaseAll() {
    for (int i = 0; i < keyLocks.size(); i++) {
      release(keyLocks.get(i));
    }
    for (int i = 0; i < rangeStripes.size(); i++) {
      rangeStripes.get(i).releaseRanges(this);
    }
    if (merged || keyLocks.size() > KEPT_CAPACITY) {
      keyLocks = new ArrayList<>();
    }
    keyLocks.clear();
    rangeStripes.clear();
    gapSpaces.clear();
    gapCount = 0;
    merged = false;
  }

  private void release(KeyLock lock) {
    manager.stripe(lock.key.space()).release(this, lock);
  }
}
