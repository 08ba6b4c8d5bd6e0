package dev.quarry.operators.join;

import com.google.common.math.IntMath;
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
   * @param bitmap bit i stands for {@code min + i}; without it, every key between the bounds is in.
   *     Its length is a power of two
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
    long max = bounds.max;
    // Keys mostly count from one. A bitmap that covers all of a column saves a scan the test of
    // bounds.
    long min = bounds.min > 0 && bounds.min < max / 8 ? 0 : bounds.min;
    long span = max - min;
    long size = keys.size();
    long allowed =
        Math.min(MAX_BITS, Math.max(Math.min(CACHED_BITS, size << 18), size * BITS_PER_KEY));
    if (min > max || span < 0 || span >= allowed) {
      return bounds;
    }
    long[] bitmap = new long[IntMath.ceilingPowerOfTwo((int) (span >>> 6) + 1)];
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        long bit = values[row] - min;
        bitmap[(int) (bit >>> 6)] |= 1L << bit;
      }
    }
    return new KeySet(min, max, bitmap);
  }

  /** No key is lower, as a signed long. It is above {@link #max} when there is none. */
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
    return bitmap == null
        ? selectBetween(values, count, positions)
        : selectMarked(bitmap, values, count, positions);
  }

  /** An interval of more than half of all longs is tested by what it leaves out. */
  private int selectBetween(long[] values, int count, int[] positions) {
    boolean wide = max - min < 0;
    long first = wide ? max + 1 : min;
    long span = wide ? min - 1 - first : max - min;
    int inside = wide ? 0 : 1;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      positions[kept] = i;
      kept += isOutside(values[i] - first, span) ^ inside;
    }
    return kept;
  }

  /** Values beyond the bitmap wrap around in it, and are taken out afterwards. */
  private int selectMarked(long[] bits, long[] values, int count, int[] positions) {
    long first = min;
    long reach = 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long bit = values[i] - first;
      reach |= bit;
      positions[kept] = i;
      kept += (int) (bits[(int) (bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
    }
    if (reach >>> 6 < bits.length) {
      return kept;
    }
    long span = max - min;
    int within = 0;
    for (int i = 0; i < kept; i++) {
      int position = positions[i];
      positions[within] = position;
      within += 1 - isOutside(values[position] - first, span);
    }
    return within;
  }

  /** One unless {@code 0 <= distance <= span}. */
  private static int isOutside(long distance, long span) {
    return (int) ((distance | (span - distance)) >>> 63);
  }
}
