package dev.quarry.rocks.lock;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.quarry.kv.Keys;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All locks and waiters of some spaces, under one monitor. */
final class Stripe {
  /**
   * If a free key were kept for a waiter that is still waking up, every newcomer would have to
   * sleep in turn, and a hot row would never again be served without a change of thread. So for
   * this long a waiter that holds no other lock may be overtaken.
   */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** So many locks are released at a time, so that others get the monitor in between. */
  private static final int RELEASED_AT_ONCE = 256;

  private final KeyLocks keys = new KeyLocks();
  private final List<RangeLocks> ranges = new ArrayList<>();
  private final List<Request> queue = new ArrayList<>();
  private final EmptyRanges emptyRanges = new EmptyRanges();
  private final AtomicLong writerReleases = new AtomicLong();

  /** The owner of every key lock, or null if others may hold some. */
  private @Nullable LockOwner soleHolder;

  /**
   * Grows when a writer ends and releases exclusive locks, and so whenever a commit has changed
   * these spaces.
   */
  long writerReleases() {
    return writerReleases.get();
  }

  /** Grants a request if nothing is in its way. */
  synchronized Grant tryAcquire(Request request) {
    LockOwner owner = request.owner;
    KeyLock lock = keys.get(request.key);
    if (holds(owner, request.key, lock, request.exclusive)) {
      if (lock != null) {
        lock.reused = true;
      }
      return Grant.HELD;
    }
    if (anyBlocker(request, lock, blocker -> true)) {
      return Grant.REFUSED;
    }
    soleHolder = keys.isEmpty() || soleHolder == owner ? owner : null;
    if (lock == null) {
      lock = new KeyLock(request.key);
      keys.add(lock);
    }
    boolean upgrade = lock.isHeldBy(owner);
    lock.grant(owner, request.exclusive);
    if (request.exclusive) {
      emptyRanges.mayBeWritten(request.key);
    }
    if (upgrade) {
      lock.reused = true;
      return Grant.UPGRADED;
    }
    (request.writing ? owner.writeLocks : owner.readLocks).add(lock);
    return Grant.NEW;
  }

  synchronized void downgrade(LockOwner owner, Key key) {
    requireNonNull(keys.get(key)).grant(owner, false);
    wakeUnblocked();
  }

  synchronized boolean isReused(KeyLock lock) {
    return lock.reused;
  }

  private boolean holds(LockOwner owner, Key key, @Nullable KeyLock lock, boolean exclusively) {
    if (lock != null && (exclusively ? lock.isWrittenBy(owner) : lock.isHeldBy(owner))) {
      return true;
    }
    RangeLocks own = findRanges(owner);
    return own != null && own.covers(key, exclusively);
  }

  /** Whether the test holds for some owner that a request has to wait for. */
  private boolean anyBlocker(Request request, @Nullable KeyLock lock, Predicate<LockOwner> test) {
    LockOwner owner = request.owner;
    if (lock != null && lock.anyConflicting(owner, request.exclusive, test)) {
      return true;
    }
    for (int i = 0; i < ranges.size(); i++) {
      RangeLocks held = ranges.get(i);
      if (held.owner != owner && held.blocks(request) && test.test(held.owner)) {
        return true;
      }
    }
    if (queue.isEmpty() || holds(owner, request.key, lock, false)) {
      return false;
    }
    for (Request earlier : queue) {
      if (earlier == request) {
        break;
      }
      // A waiting insert holds nobody up: it may be waiting for the newcomer's own gap.
      if (!earlier.writing
          && (earlier.exclusive || request.exclusive)
          && earlier.key.equals(request.key)
          && (request.queued || lock != null || System.nanoTime() - earlier.patientUntil >= 0)
          && test.test(earlier.owner)) {
        return true;
      }
    }
    return false;
  }

  /** The owners that a request waits for; none if it no longer waits. */
  synchronized List<LockOwner> blockers(Request request) {
    List<LockOwner> blockers = new ArrayList<>();
    if (request.queued) {
      anyBlocker(request, keys.get(request.key), blocker -> !blockers.add(blocker));
    }
    return blockers;
  }

  synchronized void enqueue(Request request) {
    request.queued = true;
    request.patientUntil = System.nanoTime() + (request.owner.holdsAny() ? 0 : PATIENCE_NANOS);
    queue.add(request);
  }

  synchronized void dequeue(Request request) {
    queue.remove(request);
    request.queued = false;
    wakeUnblocked();
  }

  private void wakeUnblocked() {
    for (int i = 0; i < queue.size(); i++) {
      Request request = queue.get(i);
      if (!anyBlocker(request, keys.get(request.key), blocker -> true)) {
        LockSupport.unpark(request.thread);
      }
    }
  }

  /**
   * Locks a gap, unless another owner holds a key inside exclusively: that may be an insert that is
   * not committed yet. Then returns such a key, the nearest to the scan if there is a choice.
   */
  synchronized @Nullable Key tryLockGap(LockOwner owner, Key low, Key high, boolean backward) {
    Key written = writtenByOther(owner, low, high, backward);
    if (written == null) {
      rangesOf(owner).gaps.add(Range.closedOpen(low, high));
    }
    return written;
  }

  synchronized @Nullable Key writtenByOther(LockOwner owner, Key low, Key high, boolean backward) {
    if (soleHolder != owner) {
      NavigableMap<Key, KeyLock> inside = keys.sorted().subMap(low, true, high, false);
      for (KeyLock lock : (backward ? inside.descendingMap() : inside).values()) {
        if (lock.isWrittenByOther(owner)) {
          return lock.key;
        }
      }
    }
    Range<Key> gap = Range.closedOpen(low, high);
    for (RangeLocks held : ranges) {
      if (held.owner != owner && held.exclusive.intersects(gap)) {
        return held.exclusive.subRangeSet(gap).span().lowerEndpoint();
      }
    }
    return null;
  }

  synchronized EmptyRange guessEmpty(Key low, Key high) {
    EmptyRange guess = emptyRanges.guess(low, high);
    Key locked = keys.sorted().ceilingKey(guess.unknownFrom());
    if (locked != null) {
      guess.endAt(locked);
    }
    for (RangeLocks held : ranges) {
      RangeSet<Key> ahead = held.exclusive.subRangeSet(Range.atLeast(guess.low));
      if (!ahead.isEmpty()) {
        guess.endAt(ahead.span().lowerEndpoint());
      }
    }
    return guess;
  }

  synchronized void confirmEmpty(EmptyRange guess, Key end) {
    guess.endAt(end);
    emptyRanges.confirm(guess);
  }

  /** Locks a range exclusively if no other owner has any lock inside. */
  synchronized boolean tryLockRange(LockOwner owner, Key low, Key high) {
    Range<Key> range = Range.closedOpen(low, high);
    if (keys.sorted().subMap(low, high).values().stream()
            .anyMatch(lock -> lock.isHeldByOther(owner))
        || ranges.stream().anyMatch(held -> held.owner != owner && held.intersects(range))) {
      return false;
    }
    rangesOf(owner).exclusive.add(range);
    emptyRanges.forgetAll();
    return true;
  }

  /** Replaces an owner's locks in a space with the fewest ranges that spare the locks of others. */
  synchronized void merge(LockOwner owner, int space) {
    Range<Key> whole =
        Range.closedOpen(new Key(Keys.prefix(space)), new Key(Keys.prefix(space + 1)));
    RangeSet<Key> writtenByOthers = TreeRangeSet.create();
    RangeSet<Key> heldByOthers = TreeRangeSet.create();
    for (RangeLocks held : ranges) {
      if (held.owner != owner) {
        writtenByOthers.addAll(held.exclusive);
        heldByOthers.addAll(held.shared);
        heldByOthers.addAll(held.gaps);
      }
    }
    List<Key> written = new ArrayList<>();
    List<Key> read = new ArrayList<>();
    Iterator<KeyLock> locks =
        keys.sorted().subMap(whole.lowerEndpoint(), whole.upperEndpoint()).values().iterator();
    while (locks.hasNext()) {
      KeyLock lock = locks.next();
      if (lock.isHeldByOther(owner)) {
        (lock.isWrittenByOther(owner) ? writtenByOthers : heldByOthers).add(point(lock.key));
      }
      if (lock.isHeldBy(owner)) {
        (lock.isWrittenBy(owner) ? written : read).add(lock.key);
        lock.release(owner);
        if (lock.isFree()) {
          locks.remove();
        }
      }
    }
    heldByOthers.addAll(writtenByOthers);
    RangeLocks own = rangesOf(owner);
    widen(own.exclusive, written, whole, heldByOthers);
    emptyRanges.forgetAll();
    widen(own.shared, read, whole, writtenByOthers);
    widen(own.gaps, List.of(), whole, writtenByOthers);
  }

  /** Makes ranges cover some ascending keys, and all between that is not taken. */
  private static void widen(
      RangeSet<Key> held, List<Key> added, Range<Key> space, RangeSet<Key> taken) {
    if (!added.isEmpty()) {
      held.add(point(added.get(0)));
      held.add(point(added.get(added.size() - 1)));
    }
    if (held.intersects(space)) {
      held.addAll(taken.complement().subRangeSet(held.subRangeSet(space).span()));
    }
    for (Key key : added) {
      if (!held.contains(key)) {
        held.add(point(key));
      }
    }
  }

  private static Range<Key> point(Key key) {
    return Range.closedOpen(key, key.successor());
  }

  private @Nullable RangeLocks findRanges(LockOwner owner) {
    for (int i = 0; i < ranges.size(); i++) {
      if (ranges.get(i).owner == owner) {
        return ranges.get(i);
      }
    }
    return null;
  }

  private RangeLocks rangesOf(LockOwner owner) {
    RangeLocks own = findRanges(owner);
    if (own == null) {
      own = new RangeLocks(owner);
      ranges.add(own);
      owner.rangeStripes.add(this);
    }
    return own;
  }

  synchronized void release(LockOwner owner, KeyLock lock, boolean mayHaveCommitted) {
    if (mayHaveCommitted && lock.isWrittenBy(owner)) {
      writerReleases.incrementAndGet();
    }
    drop(owner, lock);
    wakeUnblocked();
  }

  /**
   * Releases a write lock, and some of those after it that are in its space. Returns the index of
   * the first that is left.
   */
  synchronized int releaseWrites(LockOwner owner, int from, boolean mayHaveCommitted) {
    if (mayHaveCommitted) {
      writerReleases.incrementAndGet();
    }
    List<KeyLock> locks = owner.writeLocks;
    int space = locks.get(from).key.space();
    int end = Math.min(locks.size(), from + RELEASED_AT_ONCE);
    int next = from;
    while (next < end && locks.get(next).key.space() == space) {
      drop(owner, locks.get(next++));
    }
    wakeUnblocked();
    return next;
  }

  private void drop(LockOwner owner, KeyLock lock) {
    lock.release(owner);
    if (lock.isFree()) {
      keys.remove(lock);
    }
  }

  synchronized void releaseRanges(LockOwner owner) {
    RangeLocks own = requireNonNull(findRanges(owner));
    if (!own.exclusive.isEmpty()) {
      writerReleases.incrementAndGet();
    }
    ranges.remove(own);
    wakeUnblocked();
  }
}
