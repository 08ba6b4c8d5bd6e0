package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.Keys;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.rocks.lock.Grant;
import dev.quarry.rocks.lock.Key;
import dev.quarry.rocks.lock.LockOwner;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Locks each entry as it comes to it, and reads it as it is once locked. */
final class LockingCursor implements Cursor {
  private final StoredCursor newest;
  private final LockOwner locks;
  private final ReadMode mode;
  private final Supplier<Isolation> isolation;

  // What is left of the range.
  private final Bytes low = new Bytes();
  private final Bytes high = new Bytes();
  private boolean backward;
  private boolean open;

  /** Where the gap that is locked so far ends. */
  private Key frontier = new Key(new byte[0]);

  /** The space's commit count from before the stored cursor last looked at the newest state. */
  private long commitsSeen;

  LockingCursor(
      StoredCursor newest, LockOwner locks, ReadMode mode, Supplier<Isolation> isolation) {
    this.newest = newest;
    this.locks = locks;
    this.mode = mode;
    this.isolation = isolation;
  }

  private boolean locksGaps() {
    return isolation.get() == Isolation.REPEATABLE_READ
        && mode.waitPolicy() != WaitPolicy.SKIP_LOCKED;
  }

  private Grant lock(Key key) {
    return locks.lockToRead(key, mode.lock(), mode.waitPolicy());
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    open = false;
    Key key = Key.copyOf(wanted, keyLength);
    Grant grant = lock(key);
    if (grant == Grant.REFUSED) {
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
      // A lock on a missing key would let its holder insert there past the gap locks of others.
      if (!found && grant == Grant.NEW) {
        locks.unlockLast();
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
    lookAgain();
  }

  private void lookAgain() {
    commitsSeen = commitCount();
    newest.seek(low.data(), low.length(), high.data(), high.length(), backward);
  }

  private long commitCount() {
    return locks.commitCount(Keys.space(low.data()));
  }

  private @Nullable Key nextStored() {
    return newest.next() ? Key.copyOf(newest.key()) : null;
  }

  @Override
  public boolean next() {
    if (!open) {
      return false;
    }
    Key candidate = nextStored();
    while (true) {
      if (locksGaps()) {
        lockGapUpTo(candidate);
      }
      if (candidate != null && lock(candidate) == Grant.REFUSED) {
        pass(candidate);
        candidate = nextStored();
        continue;
      }
      if (commitCount() != commitsSeen) {
        // The commit may have changed the candidate, or put another entry before it.
        lookAgain();
        Key current = nextStored();
        if (!Objects.equals(current, candidate)) {
          candidate = current;
          continue;
        }
      }
      open = candidate != null;
      if (candidate != null) {
        pass(candidate);
      }
      return open;
    }
  }

  /**
   * Locks the gap before an entry, or the rest of the range, after the inserts into it have ended.
   */
  private void lockGapUpTo(@Nullable Key entry) {
    Key end = entry != null ? entry : Key.copyOf(backward ? low : high);
    while (true) {
      Key written =
          backward ? locks.tryLockGap(end, frontier, true) : locks.tryLockGap(frontier, end, false);
      if (written == null) {
        return;
      }
      lock(written);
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
    newest.close();
  }
}
