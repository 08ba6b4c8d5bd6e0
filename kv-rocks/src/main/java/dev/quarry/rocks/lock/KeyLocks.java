package dev.quarry.rocks.lock;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The key locks of a stripe, in order. Those that arrive in ascending order, as a load's do, are
 * only appended to a list. They move into the tree when something has to go between them or a range
 * is asked for, so none costs more than it would there. Guarded by its stripe.
 */
final class KeyLocks {
  private static final int KEPT_CAPACITY = 4096;

  /** Fewer removed locks than this are not worth a pass over the list. */
  private static final int MIN_SWEPT = 64;

  private final NavigableMap<Key, KeyLock> tree = new TreeMap<>();

  /** Ascending, and above all keys of the tree. A removed lock keeps its place for a while. */
  private final ArrayList<KeyLock> tail = new ArrayList<>();

  private int liveInTail;

  boolean isEmpty() {
    return liveInTail == 0 && tree.isEmpty();
  }

  /** Whether a key lies above every lock. The tree's last key is found without comparisons. */
  private boolean isAboveAll(Key key) {
    return tail.isEmpty()
        ? tree.isEmpty() || tree.lastKey().compareTo(key) < 0
        : tail.get(tail.size() - 1).key.compareTo(key) < 0;
  }

  private boolean isBelowTail(Key key) {
    return tail.isEmpty() || key.compareTo(tail.get(0).key) < 0;
  }

  @Nullable KeyLock get(Key key) {
    if (isAboveAll(key)) {
      return null;
    } else if (isBelowTail(key)) {
      return tree.get(key);
    }
    int index = Collections.binarySearch(Lists.transform(tail, lock -> lock.key), key);
    return index >= 0 && tail.get(index).inTail ? tail.get(index) : null;
  }

  /** Its key has no lock yet. */
  void add(KeyLock lock) {
    if (isAboveAll(lock.key)) {
      lock.inTail = true;
      liveInTail++;
      tail.add(lock);
    } else {
      (isBelowTail(lock.key) ? tree : sorted()).put(lock.key, lock);
    }
  }

  void remove(KeyLock lock) {
    if (!lock.inTail) {
      tree.remove(lock.key);
      return;
    }
    lock.inTail = false;
    if (--liveInTail == 0) {
      clearTail();
    } else if (tail.size() > MIN_SWEPT + 8L * liveInTail) {
      tail.removeIf(other -> !other.inTail);
    }
  }

  /** All locks. Removing from the map removes a lock; it is valid until the next is added. */
  NavigableMap<Key, KeyLock> sorted() {
    for (int i = 0; i < tail.size(); i++) {
      KeyLock lock = tail.get(i);
      if (lock.inTail) {
        lock.inTail = false;
        tree.put(lock.key, lock);
      }
    }
    clearTail();
    return tree;
  }

  private void clearTail() {
    boolean wasLarge = tail.size() > KEPT_CAPACITY;
    tail.clear();
    liveInTail = 0;
    if (wasLarge) {
      tail.trimToSize();
    }
  }
}
