package dev.quarry.rocks.lock;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who holds one key. Guarded by its stripe. */
final class KeyLock {
  final Key key;
  private @Nullable LockOwner writer;
  private List<LockOwner> readers = List.of();

  /** If it was taken for a write, how many writes its owner had made before. */
  long writesBefore;

  /** Whether a holder has asked for it a second time, and so may have another need of it. */
  boolean reused;

  /** Whether {@link KeyLocks} has it in its list, and not in its tree. */
  boolean inTail;

  KeyLock(Key key) {
    this.key = key;
  }

  boolean isHeldBy(LockOwner owner) {
    return writer == owner || readers.contains(owner);
  }

  boolean isWrittenBy(LockOwner owner) {
    return writer == owner;
  }

  boolean isWrittenByOther(LockOwner owner) {
    return writer != null && writer != owner;
  }

  boolean isHeldByOther(LockOwner owner) {
    return anyConflicting(owner, true, other -> true);
  }

  boolean isFree() {
    return writer == null && readers.isEmpty();
  }

  /** Whether the test holds for some holder that stands in the way of a request. */
  boolean anyConflicting(LockOwner owner, boolean exclusive, Predicate<LockOwner> test) {
    if (writer != null) {
      return writer != owner && test.test(writer);
    }
    if (exclusive) {
      for (LockOwner reader : readers) {
        if (reader != owner && test.test(reader)) {
          return true;
        }
      }
    }
    return false;
  }

  void grant(LockOwner owner, boolean exclusive) {
    if (exclusive) {
      writer = owner;
      readers = List.of();
    } else {
      if (readers.isEmpty()) {
        readers = new ArrayList<>(2);
      }
      readers.add(owner);
      writer = null;
    }
  }

  void release(LockOwner owner) {
    if (writer == owner) {
      writer = null;
    } else {
      readers.remove(owner);
    }
  }
}
