package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.rocks.lock.EmptyRange;
import dev.quarry.rocks.lock.Grant;
import dev.quarry.rocks.lock.Key;
import dev.quarry.rocks.lock.LockOwner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Locks each entry as it comes to it, and reads it as it is once locked. */
final class LockingCursor implements Cursor {
  private final Cursor newest;
  private final LockOwner locks;
  private final LockMode mode;
  private final WaitPolicy policy;
  private final Supplier<Isolation> isolation;

  // What is left of the range.
  private final Bytes low = new Bytes();
  private final Bytes high = new Bytes();
  private boolean backward;
  private boolean open;
  private boolean atStart;

  /** Where the gap that is locked so far ends. */
  private Key frontier = new Key(new byte[0]);

  /** The space's commit count from before the stored cursor last looked at the newest state. */
  private long commitsSeen;

  /** The locks that the last move has added. By its end only that of the current entry is left. */
  private final List<Key> added = new ArrayList<>();

  private boolean lacksLock;

  LockingCursor(Cursor newest, LockOwner locks, ReadMode mode, Supplier<Isolation> isolation) {
    this.newest = newest;
    this.locks = locks;
    this.mode = mode.lock();
    this.policy = mode.waitPolicy();
    this.isolation = isolation;
  }

  private boolean passesLocks() {
    return policy == WaitPolicy.SKIP_LOCKED || policy == WaitPolicy.PEEK;
  }

  private boolean locksGaps() {
    return isolation.get() != Isolation.READ_COMMITTED && policy != WaitPolicy.SKIP_LOCKED;
  }

  private boolean lock(Key key, WaitPolicy wait) {
    if (!added.isEmpty() && added.contains(key)) {
      return true;
    }
    Grant grant = locks.lockToRead(key, mode, wait);
    if (grant == Grant.NEW) {
      added.add(key);
    }
    return grant != Grant.REFUSED;
  }

  /** A lock on a missing key would let its holder insert there past the gap locks of others. */
  private void keepOnly(@Nullable Key entry) {
    for (int i = added.size() - 1; i >= 0; i--) {
      if (!added.get(i).equals(entry)) {
        locks.unlock(added.remove(i));
      }
    }
  }

  private void startMove() {
    added.clear();
    lacksLock = false;
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    open = false;
    startMove();
    Key key = Key.copyOf(wanted, keyLength);
    if (!lock(key, policy == WaitPolicy.PEEK ? WaitPolicy.WAIT : policy)) {
      return false;
    }
    boolean found = false;
    try {
      found = newest.get(wanted, keyLength);
      if (!found && locksGaps()) {
        locks.lockGapAt(key);
      }
      return found;
    } finally {
      if (!found) {
        unlock();
      }
    }
  }

  @Override
  public void seek(
      byte[] lowKey, int lowLength, byte[] highKey, int highLength, boolean isBackward) {
    low.set(lowKey, 0, lowLength);
    high.set(highKey, 0, highLength);
    backward = isBackward;
    frontier = Key.copyOf(backward ? high : low);
    open = low.compareTo(high) < 0;
    atStart = true;
  }

  @Override
  public boolean next() {
    startMove();
    if (!open) {
      return false;
    }
    Key entry = null;
    try {
      entry = lockNext();
    } finally {
      keepOnly(entry);
    }
    atStart = false;
    open = entry != null;
    if (entry != null) {
      pass(entry);
    }
    return open;
  }

  private @Nullable Key lockNext() {
    Key candidate = atStart ? lookAgain() : nextStored();
    while (true) {
      if (!passesLocks()) {
        awaitInsertsBefore(candidate);
      }
      lacksLock = candidate != null && !lock(candidate, policy);
      if (lacksLock && policy == WaitPolicy.SKIP_LOCKED) {
        pass(requireNonNull(candidate));
        // Many deleted keys may follow a job that is taking long.
        candidate = atStart ? lookAgain() : nextStored();
        continue;
      }
      if (commitCount() == commitsSeen) {
        return candidate;
      }
      // The commit may have changed the candidate, or put another entry before it.
      Key current = lookAgain();
      if (Objects.equals(current, candidate)) {
        return candidate;
      }
      candidate = current;
      keepOnly(candidate);
    }
  }

  /** Finds the first of what is left of the range, in the newest state. */
  private @Nullable Key lookAgain() {
    commitsSeen = commitCount();
    if (backward || !atStart) {
      newest.seek(low.data(), low.length(), high.data(), high.length(), backward);
      return nextStored();
    }
    Key emptyUpTo = Key.copyOf(low);
    Key end = Key.copyOf(high);
    EmptyRange guess = locks.guessEmpty(emptyUpTo, end);
    try {
      byte[] start = guess.unknownFrom().bytes();
      newest.seek(start, start.length, high.data(), high.length(), false);
      Key first = nextStored();
      emptyUpTo = first == null ? end : first;
      return first;
    } finally {
      locks.confirmEmpty(guess, emptyUpTo);
    }
  }

  private long commitCount() {
    return locks.commitCount(Keys.space(low.data()));
  }

  private @Nullable Key nextStored() {
    return newest.next() ? Key.copyOf(newest.key()) : null;
  }

  /**
   * Waits for the inserts into the gap before an entry, or into the rest of the range, and locks
   * that gap if the level asks for it.
   */
  private void awaitInsertsBefore(@Nullable Key entry) {
    Key end = entry != null ? entry : Key.copyOf(backward ? low : high);
    Key from = backward ? end : frontier;
    Key to = backward ? frontier : end;
    while (true) {
      Key written =
          locksGaps()
              ? locks.tryLockGap(from, to, backward)
              : locks.writtenByOther(from, to, backward);
      if (written == null) {
        return;
      }
      lock(written, policy);
    }
  }

  private void pass(Key entry) {
    frontier = entry;
    if (backward) {
      high.set(newest.key());
    } else {
      low.setToSuccessor(newest.key());
    }
  }

  @Override
  public boolean lacksLock() {
    return lacksLock;
  }

  @Override
  public void unlock() {
    keepOnly(null);
  }

  @Override
  public Bytes key() {
    return newest.key();
  }

  @Override
  public Bytes value() {
    return newest.value();
  }

  @Override
  public void close() {
    open = false;
    startMove();
    newest.close();
  }
}
