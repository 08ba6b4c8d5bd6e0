package dev.quarry.kv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Keys sort as unsigned bytes. The first four bytes of each name its space, one per table or index.
 * No range crosses from one space into another.
 */
public final class Keys {
  public static final int SPACE_LENGTH = Integer.BYTES;

  private static final VarHandle SPACE =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Keys() {}

  /** The prefix of all keys in a space, which is also the lowest of them. */
  public static byte[] prefix(int space) {
    byte[] prefix = new byte[SPACE_LENGTH];
    SPACE.set(prefix, 0, space);
    return prefix;
  }

  public static int space(byte[] key) {
    return (int) SPACE.get(key, 0);
  }

  /** The lowest key that is above the given one. */
  public static byte[] successor(byte[] key, int length) {
    byte[] next = new byte[length + 1];
    System.arraycopy(key, 0, next, 0, length);
    return next;
  }

  public static int compare(byte[] left, int leftLength, byte[] right, int rightLength) {
    return compare(left, 0, leftLength, right, rightLength);
  }

  /** Keys are too short for {@link java.util.Arrays#compareUnsigned} to make up for its start. */
  public static int compare(
      byte[] left, int leftStart, int leftLength, byte[] right, int rightLength) {
    int common = Math.min(leftLength, rightLength);
    if (common < Long.BYTES) {
      for (int at = 0; at < common; at++) {
        if (left[leftStart + at] != right[at]) {
          return Byte.compareUnsigned(left[leftStart + at], right[at]);
        }
      }
      return leftLength - rightLength;
    }
    for (int at = 0; ; at = Math.min(at + Long.BYTES, common - Long.BYTES)) {
      long one = (long) WORD.get(left, leftStart + at);
      long other = (long) WORD.get(right, at);
      if (one != other) {
        return Long.compareUnsigned(one, other);
      } else if (at == common - Long.BYTES) {
        return leftLength - rightLength;
      }
    }
  }
}
