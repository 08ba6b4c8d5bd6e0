package dev.quarry.rocks.cache;

import dev.quarry.kv.Keys;
import java.util.Arrays;

/**
 * A key's <i>head</i> is its first eight bytes after the space, as a number that keeps their order.
 * Heads lie side by side, so a search among them misses the processor's cache once or twice, where
 * one among the keys would at every step.
 */
final class Heads {
  private Heads() {}

  static long of(byte[] key, int start, int length) {
    long head = 0;
    for (int i = Keys.SPACE_LENGTH; i < Keys.SPACE_LENGTH + Long.BYTES; i++) {
      head = head << Byte.SIZE | (i < length ? Byte.toUnsignedInt(key[start + i]) : 0);
    }
    return head ^ Long.MIN_VALUE;
  }

  /** Where the keys that belong to some heads are. */
  interface Owner {
    /** Compares the key at a position with another. */
    int compareKey(int position, byte[] key, int keyLength);
  }

  /** As {@link Arrays#binarySearch}, for a key of the same space. */
  static int search(long[] heads, Owner keys, byte[] key, int keyLength) {
    long head = of(key, 0, keyLength);
    int low = 0;
    int high = heads.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      long other = heads[middle];
      int order =
          other != head ? Long.compare(other, head) : keys.compareKey(middle, key, keyLength);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }
}
