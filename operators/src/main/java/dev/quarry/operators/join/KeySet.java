package dev.quarry.operators.join;

import dev.quarry.types.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** The integer keys that a join's build side holds, or a superset of them. */
public final class KeySet {
  /** A bitmap may always be this long, since it then fits a core's cache. */
  private static final long CACHED_BITS = 1 << 23;

  private static final long BITS_PER_KEY = 256;
  private static final long MAX_BITS = 1L << 30;

  private final long min;
  private final long max;
  private final long @Nullable [] bitmap;

  /**
   * Takes over the bitmap.
   *
   * @param bitmap bit i stands for {@code min + i}; without it, every key between the bounds is in
   */
  public KeySet(long min, long max, long @Nullable [] bitmap) {
    this.min = min;
    this.max = max;
    this.bitmap = bitmap;
  }

  /** The interval that the keys span. */
  public static KeySet boundsOf(LongVector keys) {
    long[] values = keys.values();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        min = Math.min(min, values[row]);
        max = Math.max(max, values[row]);
      }
    }
    return new KeySet(min, max, null);
  }

  static KeySet of(LongVector keys) {
    KeySet bounds = boundsOf(keys);
    long[] values = keys.values();
    long min = bounds.min;
    long max = bounds.max;
    long span = max - min;
    long size = keys.size();
    long allowed =
        Math.min(MAX_BITS, Math.max(Math.min(CACHED_BITS, size << 18), size * BITS_PER_KEY));
    if (min > max || span < 0 || span >= allowed) {
      return bounds;
    }
    long[] bitmap = new long[(int) (span >>> 6) + 1];
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        long bit = values[row] - min;
        bitmap[(int) (bit >>> 6)] |= 1L << bit;
      }
    }
    return new KeySet(min, max, bitmap);
  }

  /** The lowest key as a signed long. It is above {@link #max} when there is none. */
  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  public long @Nullable [] bitmap() {
    return bitmap;
  }

  long retainedBytes() {
    return bitmap == null ? 0 : (long) bitmap.length * Long.BYTES;
  }

  /**
   * Writes to {@code positions} where the values that may be in the set are, and returns how many
   * there are. The loops have no branch that depends on the data.
   */
  public int select(long[] values, int count, int[] positions) {
    if (min > max) {
      return 0;
    }
    long first = min;
    long last = max;
    long[] bits = bitmap;
    int kept = 0;
    if (bits == null) {
      for (int i = 0; i < count; i++) {
        positions[kept] = i;
        kept += (int) isAtMost(values[i] - first, last - first);
      }
      return kept;
    }
    for (int i = 0; i < count; i++) {
      long bit = values[i] - first;
      long inside = isAtMost(bit, last - first);
      positions[kept] = i;
      kept += (int) ((bits[(int) ((bit & -inside) >>> 6)] >>> bit) & inside);
    }
    return kept;
  }

  /**
   * One if {@code a <= b} as unsigned numbers, else zero: the borrow out of {@code b - a}, negated.
   */
  private static long isAtMost(long a, long b) {
    return ~((~b & a) | ((~b | a) & (b - a))) >>> 63;
  }
}
