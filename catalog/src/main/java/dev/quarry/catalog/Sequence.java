package dev.quarry.catalog;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Issues a table's AUTO_INCREMENT values or row ids, which are unsigned. It takes no lock that
 * outlasts the call, and a value that was rolled back is not issued again while the server runs.
 */
public sealed class Sequence permits SharedSequence, BlockSequence {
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
    return draw(count, 1, 1, max);
  }

  /**
   * The lowest value above {@code value} that is {@code offset} plus a multiple of {@code step}, or
   * at most {@code max}.
   */
  public static long after(long value, long step, long offset, long max) {
    long distance =
        step == 1 ? 1 : step - Math.floorMod(Long.remainderUnsigned(value, step) - offset, step);
    return Long.compareUnsigned(value, max) < 0 && Long.compareUnsigned(distance, max - value) < 0
        ? value + distance
        : max;
  }

  /** Draws values that follow each other as {@link #after} says. */
  public long draw(long count, long step, long offset, long max) {
    while (true) {
      long seen = last.get();
      if (Long.compareUnsigned(seen, max) >= 0) {
        return max;
      }
      long first = after(seen, step, offset, max);
      long span = (count - 1) * step;
      if (last.compareAndSet(
          seen, Long.compareUnsigned(span, max - first) < 0 ? first + span : max)) {
        return first;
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
