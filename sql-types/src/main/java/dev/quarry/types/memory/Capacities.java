package dev.quarry.types.memory;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/** The growth policy of arrays. */
public final class Capacities {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Capacities() {}

  /** A length of at least {@code needed} that keeps repeated growth linear. */
  public static int grow(int current, long needed) {
    if (needed > MAX_ARRAY_LENGTH) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, needed);
    }
    return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, current * 2L));
  }
}
