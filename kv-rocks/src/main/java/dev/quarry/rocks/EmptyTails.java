package dev.quarry.rocks;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.rocks.lock.LockOwner;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a bulk load skip a lock and a lookup per key. Once a transaction has outgrown single locks,
 * its first write above a space's last stored key locks all that lies above, which is empty.
 */
final class EmptyTails {
  private final Cursor newest;
  private final LockOwner locks;
  private final List<Tail> tails = new ArrayList<>();

  private static final class Tail {
    final int space;
    final KeyRange range;
    boolean tried;
    boolean lockedAndEmpty;

    Tail(int space, KeyRange range) {
      this.space = space;
      this.range = range;
    }
  }

  EmptyTails(Cursor newest, LockOwner locks) {
    this.newest = newest;
    this.locks = locks;
  }

  /** Whether a key is exclusively locked and not in the store. */
  boolean covers(byte[] key, int keyLength) {
    if (!locks.hasMerged()) {
      return false;
    }
    Tail tail = tailOf(Keys.space(key));
    byte[] start = tail.range.low();
    if (Keys.compare(key, keyLength, start, start.length) < 0) {
      return false;
    }
    if (!tail.tried) {
      // Another commit may have come between finding the last key and locking.
      tail.lockedAndEmpty = locks.tryLockRange(tail.range) && newest.isEmpty(tail.range);
      tail.tried = true;
    }
    return tail.lockedAndEmpty;
  }

  private Tail tailOf(int space) {
    for (int i = 0; i < tails.size(); i++) {
      if (tails.get(i).space == space) {
        return tails.get(i);
      }
    }
    KeyRange whole = KeyRange.ofSpace(space);
    byte[] last = newest.lastKey(whole);
    Tail tail =
        new Tail(
            space,
            last == null ? whole : new KeyRange(Keys.successor(last, last.length), whole.high()));
    tails.add(tail);
    return tail;
  }

  void clear() {
    tails.clear();
  }
}
