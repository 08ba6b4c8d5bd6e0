package dev.quarry.catalog;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Issues a table's AUTO_INCREMENT values or row ids, which are unsigned. Nobody waits for it, and a
 * value that was rolled back is not issued again while the server runs.
 */
public final class Sequence {
  private final AtomicLong last;

  Sequence(long last) {
    this.last = new AtomicLong(last);
  }

  /** The highest value that has been issued or seen. */
  public long last() {
    return last.get();
  }

  /** Draws consecutive values and returns the first. It goes no further than {@code max}. */
  public long draw(long count, long max) {
    while (true) {
      long seen = last.get();
      if (Long.compareUnsigned(seen, max) >= 0) {
        return max;
      }
      if (last.compareAndSet(
          seen, Long.compareUnsigned(count, max - seen) < 0 ? seen + count : max)) {
        return seen + 1;
      }
    }
  }

  /** Makes sure that later values are above one that was given explicitly. */
  public void raiseTo(long value) {
    long seen = last.get();
    while (Long.compareUnsigned(seen, value) < 0 && !last.compareAndSet(seen, value)) {
      seen = last.get();
    }
  }
}
