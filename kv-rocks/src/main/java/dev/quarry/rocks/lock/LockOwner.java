package dev.quarry.rocks.lock;

import com.google.common.collect.Iterables;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.LockWait;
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
  ArrayList<KeyLock> readLocks = new ArrayList<>();

  /** The locks that only writes have needed, in the order of those writes. */
  ArrayList<KeyLock> writeLocks = new ArrayList<>();

  final List<Stripe> rangeStripes = new ArrayList<>();
  volatile @Nullable Request waiting;

  /** The write count at the start of the current wait, for the choice of a deadlock's victim. */
  volatile long weight;

  /** By {@link System#nanoTime}. */
  volatile long waitingSince;

  /** What reports of waits call this owner. */
  volatile long name;

  private long waitedNanos;

  /** The spaces in which gaps were locked since the last merge. */
  private final Set<Integer> gapSpaces = new HashSet<>();

  public LockOwner(LockManager manager, Waiter waiter) {
    this.manager = manager;
    this.waiter = waiter;
  }

  public boolean holdsAny() {
    return keyLockCount() > 0 || !rangeStripes.isEmpty();
  }

  private int keyLockCount() {
    return readLocks.size() + writeLocks.size();
  }

  /** Whether another owner is in the way of a request. Any thread may ask. */
  public boolean isWaiting() {
    Request request = waiting;
    return request != null && !request.victim && !stripeOf(request.key).blockers(request).isEmpty();
  }

  public void setName(long number) {
    name = number;
  }

  /** Any thread may ask. */
  public List<LockWait> waits() {
    Request request = waiting;
    return request == null || request.victim
        ? List.of()
        : stripeOf(request.key).blockers(request).stream()
            .distinct()
            .map(request::waitFor)
            .toList();
  }

  public long waitedNanos() {
    return waitedNanos;
  }

  private Stripe stripeOf(Key key) {
    return manager.stripe(key.space());
  }

  /** Whether the owner has outgrown single locks. */
  public boolean hasMerged() {
    return merged;
  }

  /** A number that has grown by the time that a commit to a space releases its locks. */
  public long commitCount(int space) {
    return manager.stripe(space).writerReleases();
  }

  /**
   * Locks a key in order to read it. Only {@code SKIP_LOCKED} and {@code PEEK} are ever refused.
   */
  public Grant lockToRead(Key key, LockMode mode, WaitPolicy policy) {
    return acquire(new Request(this, key, mode == LockMode.EXCLUSIVE, false), policy);
  }

  /** Locks a key exclusively, waiting also for the gap locks of others. */
  public Grant lockToWrite(Key key, WaitPolicy policy) {
    Grant grant = acquire(new Request(this, key, true, true), policy);
    if (grant == Grant.NEW) {
      lastWriteLock().writesBefore = waiter.writeCount();
    }
    return grant;
  }

  private KeyLock lastWriteLock() {
    return writeLocks.get(writeLocks.size() - 1);
  }

  /** Turns what the last call to {@link #lockToWrite} granted into the lock of a read. */
  public void keepToRead(Key key, Grant grant, LockMode mode) {
    if (grant == Grant.NEW) {
      readLocks.add(writeLocks.remove(writeLocks.size() - 1));
    }
    if (grant != Grant.HELD && mode == LockMode.SHARED) {
      stripeOf(key).downgrade(this, key);
    }
  }

  /**
   * Gives back a read's lock that was lately granted as {@link Grant#NEW}, unless it has been
   * needed again or merged since.
   */
  public void unlock(Key key) {
    for (int i = readLocks.size() - 1; i >= 0; i--) {
      KeyLock lock = readLocks.get(i);
      if (lock.key.equals(key)) {
        if (!stripeOf(key).isReused(lock)) {
          release(readLocks.remove(i), false);
        }
        return;
      }
    }
  }

  /** Frees the keys that were locked only for writes that have been undone. */
  public void unlockWritesFrom(long writeCount) {
    while (!writeLocks.isEmpty() && lastWriteLock().writesBefore >= writeCount) {
      release(writeLocks.remove(writeLocks.size() - 1), false);
    }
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
    return stripeOf(low).tryLockGap(this, low, high, backward);
  }

  /** The key that {@link #tryLockGap} would say to wait for. */
  public @Nullable Key writtenByOther(Key low, Key high, boolean backward) {
    return stripeOf(low).writtenByOther(this, low, high, backward);
  }

  /**
   * To be called before a forward scan first looks at the store, and followed by {@link
   * #confirmEmpty}.
   */
  public EmptyRange guessEmpty(Key low, Key high) {
    return stripeOf(low).guessEmpty(low, high);
  }

  /** Reports that the scan has found no key before {@code end}. */
  public void confirmEmpty(EmptyRange guess, Key end) {
    stripeOf(guess.low).confirmEmpty(guess, end);
  }

  /** Locks every key of a range exclusively, if no other owner has a lock there. */
  public boolean tryLockRange(KeyRange range) {
    Key low = new Key(range.low());
    return stripeOf(low).tryLockRange(this, low, new Key(range.high()));
  }

  private Grant acquire(Request request, WaitPolicy policy) {
    mergeIfTooMany();
    Stripe stripe = stripeOf(request.key);
    Grant grant = stripe.tryAcquire(request);
    if (grant != Grant.REFUSED || policy == WaitPolicy.SKIP_LOCKED || policy == WaitPolicy.PEEK) {
      return grant;
    }
    if (policy == WaitPolicy.NOWAIT) {
      throw new StoreException(Reason.LOCK_NOT_AVAILABLE, "the key is locked");
    }
    if (!waiter.mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
    weight = waiter.writeCount();
    waitingSince = System.nanoTime();
    waiting = request;
    stripe.enqueue(request);
    try {
      return await(stripe, request);
    } finally {
      waiting = null;
      stripe.dequeue(request);
      waitedNanos += System.nanoTime() - waitingSince;
    }
  }

  private Grant await(Stripe stripe, Request request) {
    // Nobody waits for an owner that holds nothing and stands last in its queue.
    if (holdsAny()) {
      manager.breakDeadlocks(request);
    }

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

      long left = timeout - (System.nanoTime() - waitingSince);
      if (left <= 0) {
        throw new StoreException(Reason.LOCK_TIMEOUT, "the wait for a lock timed out");
      }
      LockSupport.parkNanos(this, Math.min(left, CANCELLATION_CHECK_NANOS));
      // Before the next try, since the same shutdown may have freed the key. A victim gets its own
      // error.
      if (!request.victim && (waiter.isCancelled() || Thread.currentThread().isInterrupted())) {
        throw new StoreException(Reason.CANCELLED, "the wait for a lock was cancelled");
      }
    }
  }

  private void mergeIfTooMany() {
    if (Math.max(keyLockCount(), gapCount) < manager.locksPerOwner()) {
      return;
    }
    Set<Integer> spaces = new HashSet<>(gapSpaces);
    for (KeyLock lock : Iterables.concat(readLocks, writeLocks)) {
      spaces.add(lock.key.space());
    }
    for (int space : spaces) {
      manager.stripe(space).merge(this, space);
    }
    readLocks.clear();
    writeLocks.clear();
    gapSpaces.clear();
    gapCount = 0;
    merged = true;
  }

  /** Takes whether the store may have changed under the locks. */
  public void releaseAll(boolean wrote) {
    for (int i = 0; i < writeLocks.size(); ) {
      i = stripeOf(writeLocks.get(i).key).releaseWrites(this, i, wrote);
    }
    for (int i = readLocks.size() - 1; i >= 0; i--) {
      release(readLocks.get(i), wrote);
    }
    for (int i = 0; i < rangeStripes.size(); i++) {
      rangeStripes.get(i).releaseRanges(this);
    }
    if (merged || keyLockCount() > KEPT_CAPACITY) {
      readLocks = new ArrayList<>();
      writeLocks = new ArrayList<>();
    }
    readLocks.clear();
    writeLocks.clear();
    rangeStripes.clear();
    gapSpaces.clear();
    gapCount = 0;
    merged = false;
  }

  private void release(KeyLock lock, boolean mayHaveCommitted) {
    stripeOf(lock.key).release(this, lock, mayHaveCommitted);
  }
}
