package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;

/**
 * A bound on the keys of each space that gets many inserts. An insert above it, as of ascending
 * ids, need not ask the store whether its key is taken.
 *
 * <p>A commit raises the bound before it releases its locks, so the answer holds for a key that the
 * caller has locked.
 */
final class HighestKeys {
  /** So many inserts repay the search for a space's last key. */
  private static final int MANY_INSERTS = 64;

  private final Rocks rocks;
  private final Runnable awaitCommitsInFlight;
  private final Executor background;
  private final ConcurrentMap<Integer, Bound> bounds = new ConcurrentHashMap<>();

  private static final class Bound {
    volatile byte[] key = {};

    /** Whether it covers the keys that were stored before it was made. */
    volatile boolean complete;

    private long inserts;

    synchronized boolean countInsert() {
      return ++inserts == MANY_INSERTS;
    }

    boolean isBelow(byte[] other, int length) {
      byte[] own = key;
      return Keys.compare(own, own.length, other, length) < 0;
    }

    synchronized void raise(byte[] other, int length) {
      if (isBelow(other, length)) {
        key = Arrays.copyOf(other, length);
      }
    }
  }

  HighestKeys(Rocks rocks, Runnable awaitCommitsInFlight, Executor background) {
    this.rocks = rocks;
    this.awaitCommitsInFlight = awaitCommitsInFlight;
    this.background = background;
  }

  /** For a key that is to be inserted. */
  boolean isKnownAbsent(byte[] key, int length) {
    int space = Keys.space(key);
    Bound bound = bounds.get(space);
    if (bound == null) {
      bounds.putIfAbsent(space, new Bound());
    } else if (bound.complete) {
      return bound.isBelow(key, length);
    } else if (bound.countInsert()) {
      background.execute(() -> complete(space, bound));
    }
    return false;
  }

  private void complete(int space, Bound bound) {
    // Each commit now either raises the bound, or is seen by the cursor.
    awaitCommitsInFlight.run();
    try (Cursor newest = new StoredCursor(rocks, null, () -> Access.CACHING)) {
      byte[] last = newest.lastKey(KeyRange.ofSpace(space));
      if (last != null) {
        bound.raise(last, last.length);
      }
    }
    bound.complete = true;
  }

  /** Takes the highest key that a commit in flight writes to a space. */
  void raise(Bytes key) {
    Bound bound = bounds.get(Keys.space(key.data()));
    if (bound != null) {
      bound.raise(key.data(), key.length());
    }
  }

  void forget(int space) {
    bounds.remove(space);
  }

  /** For after a load, which is no commit. */
  void forgetAll() {
    bounds.clear();
  }
}
