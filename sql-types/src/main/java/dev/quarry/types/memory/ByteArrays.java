package dev.quarry.types.memory;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Arrays;

/**
 * Allocates the arrays that hold strings. No plan can tell how long computed strings will be, so a
 * large array is checked against the heap itself: the statement that would exhaust it fails, while
 * there is still room for all others.
 */
public final class ByteArrays {
  private static final int LARGE = 1 << 20;

  /** One part in so many of the heap is left to small objects. */
  private static final int SPARED_PART = 12;

  private static int longest = Integer.MAX_VALUE;

  private ByteArrays() {}

  /** For a process whose heap is not Quarry's to fill. */
  public static synchronized void setLongest(int bytes) {
    longest = bytes;
  }

  /** A longer copy, of at least that length. */
  public static byte[] grow(byte[] array, long needed) {
    // The slack keeps the few bytes that follow a huge value from doubling the array.
    long wanted = needed < LARGE ? needed : needed + LARGE / 16;
    return copy(array, 0, Capacities.grow(array.length, wanted));
  }

  /** As {@link Arrays#copyOfRange(byte[], int, int)}. */
  public static byte[] copy(byte[] array, int from, int to) {
    return to - from < LARGE ? Arrays.copyOfRange(array, from, to) : copyLarge(array, from, to);
  }

  private static byte[] copyLarge(byte[] array, int from, int to) {
    byte[] copy = allocate(to - from);
    System.arraycopy(array, from, copy, 0, Math.min(to, array.length) - from);
    return copy;
  }

  private static synchronized byte[] allocate(int length) {
    if (length > longest) {
      throw new SqlException(ErrorCode.OUT_OF_MEMORY, length);
    } else if (!fits(length)) {
      // Only a collection tells garbage from what is in use.
      System.gc();
      if (!fits(length)) {
        throw new SqlException(ErrorCode.OUT_OF_MEMORY, length);
      }
    }
    return new byte[length];
  }

  /**
   * The collector does not move large arrays, and the holes between them may each be too short. So
   * the length must be free three times over, and for arrays that may be many, eight times.
   */
  private static boolean fits(int length) {
    Runtime heap = Runtime.getRuntime();
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    long room = Math.max(3L * length, Math.min(8L * length, heap.maxMemory() / 8));
    return free - room >= heap.maxMemory() / SPARED_PART;
  }
}
