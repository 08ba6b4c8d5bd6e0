package dev.quarry.rocks;

import dev.quarry.kv.KeyRange;
import dev.quarry.rocks.lock.LockOwner;
import java.util.ArrayList;
import java.util.List;

/** The spaces that a transaction has locked from end to end, and so writes without locking keys. */
final class WholeSpaces {
  private final LockOwner locks;
  private final List<Attempt> attempts = new ArrayList<>();

  private record Attempt(int space, boolean locked) {}

  WholeSpaces(LockOwner locks) {
    this.locks = locks;
  }

  /** Whether a space is locked. It is tried once, and refused if another has a lock in it. */
  boolean tryLock(int space) {
    for (int i = 0; i < attempts.size(); i++) {
      if (attempts.get(i).space == space) {
        return attempts.get(i).locked;
      }
    }
    boolean locked = locks.tryLockRange(KeyRange.ofSpace(space));
    attempts.add(new Attempt(space, locked));
    return locked;
  }

  void clear() {
    attempts.clear();
  }
}
