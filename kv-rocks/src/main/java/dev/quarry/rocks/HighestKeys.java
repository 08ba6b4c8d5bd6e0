package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * A bound on the keys of each space that gets many inserts. An insert above it, as of ascending
 * ids, need not ask the store whether its key is taken.
 *
 * <p>A commit raises the bound before it releases its locks, so the answer holds for a key that the
 * caller has locked.
 */
final class HighestKeys implements CommitListener {
  private final Committer committer;
  private final ConcurrentMap<Integer, Bound> bounds = new ConcurrentHashMap<>();

  private static final class Bound {
    volatile byte[] key = {};

    /** Whether it covers the keys that were stored before it was made. */
    volatile boolean complete;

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

  HighestKeys(Committer committer) {
    this.committer = committer;
  }

  boolean isKnownAbsent(byte[] key, int length) {
    Bound bound = bounds.get(Keys.space(key));
    return bound != null && bound.complete && bound.isBelow(key, length);
  }

  /** Starts to keep a bound for a space, unless one is kept. It may block. */
  void watch(int space, Cursor newest) {
    if (bounds.containsKey(space)) {
      return;
    }
    Bound bound = new Bound();
    if (bounds.putIfAbsent(space, bound) == null) {
      // Each commit now either raises the bound, or is seen by the cursor.
      committer.awaitCommitsInFlight();
      byte[] last = newest.lastKey(KeyRange.ofSpace(space));
      if (last != null) {
        bound.raise(last, last.length);
      }
      bound.complete = true;
    }
  }

  @Override
  public void keyWritten(Bytes key) {
    Bound bound = bounds.get(Keys.space(key.data()));
    if (bound != null) {
      bound.raise(key.data(), key.length());
    }
  }

  @Override
  public void spaceWritten(int space) {
    bounds.remove(space);
  }

  /** For after a load, of which listeners hear nothing. */
  void forgetAll() {
    bounds.clear();
  }
}
