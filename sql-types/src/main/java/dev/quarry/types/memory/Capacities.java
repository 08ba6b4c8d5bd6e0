package dev.quarry.types.memory;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Arrays;

/** The growth policy of arrays. */
public final class Capacities {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Capacities() {}

  /** The array itself if it is long enough, or else a longer copy. */
  public static int[] atLeast(int[] array, int length) {
    return array.length >= length ? array : Arrays.copyOf(array, grow(array.length, length));
  }

  /** The array itself if it is long enough, or else a longer copy. */
  public static long[] atLeast(long[] array, int length) {
    return array.length >= length ? array : Arrays.copyOf(array, grow(array.length, length));
  }

  /** A length of at least {@code needed} that keeps repeated growth linear. */
  public static int grow(int current, long needed) {
    if (needed > MAX_ARRAY_LENGTH) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, needed);
    }
    return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, current * 2L));
  }
}
