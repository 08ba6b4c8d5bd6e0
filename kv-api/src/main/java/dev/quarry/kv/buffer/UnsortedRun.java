package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import java.util.Arrays;

/**
 * Entries that are collected in any order and then sorted at once, which is several times faster
 * than keeping them in order.
 */
final class UnsortedRun {
  // Entries are sorted as longs: a few bytes of the key, and then the entry's number.
  private static final int NUMBER_BITS = 24;
  private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
  private static final int BYTES_PER_PASS = Long.BYTES - NUMBER_BITS / Byte.SIZE;
  private static final int PREFETCHED_ENTRIES = 64;
  private static final int CACHED_ENTRIES = 2048;
  private static final int BOOKKEEPING_BYTES = 2 * Integer.BYTES + Long.BYTES;

  private byte[] data = new byte[1024];

  /** Where each entry's key and value start, and then where the last one ends. */
  private int[] starts = new int[65];

  private long[] order = new long[0];
  private int count;
  private final Bytes key = new Bytes();

  @SuppressWarnings("unused") // keeps the compiler from dropping the reads
  private int prefetchedSum;

  void add(byte[] key, int keyLength, byte[] value, int valueLength) {
    int start = starts[2 * count];
    int end = Math.addExact(start, keyLength + valueLength);
    if (end > data.length) {
      data = Arrays.copyOf(data, Math.max(end, 2 * data.length));
    }
    if (2 * count + 2 >= starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    System.arraycopy(key, 0, data, start, keyLength);
    System.arraycopy(value, 0, data, start + keyLength, valueLength);
    starts[2 * count + 1] = start + keyLength;
    starts[2 * ++count] = end;
  }

  long bytesUsed() {
    return starts[2 * count] + (long) count * BOOKKEEPING_BYTES;
  }

  boolean isFull(long memoryLimit) {
    return count == NUMBER_MASK || bytesUsed() >= memoryLimit;
  }

  /** Writes the entries out in key order, and forgets them. */
  void drainTo(RunWriter writer) {
    if (order.length < count) {
      order = new long[count];
    }
    for (int i = 0; i < count; i++) {
      order[i] = i;
    }
    writeSorted(0, count, 0, writer);
    count = 0;
  }

  private void write(int position, RunWriter writer) {
    int at = startAt(position);
    key.set(data, starts[at], starts[at + 1] - starts[at]);
    writer.startKey(key);
    writer.addVersion(0, data, starts[at + 1], starts[at + 2] - starts[at + 1]);
  }

  /** Reads a byte of each entry, so that their cache misses overlap. Returns where it stopped. */
  private int prefetch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      int at = startAt(i);
      sum += data[starts[at]] + data[starts[at + 2] - 1];
    }
    prefetchedSum = sum;
    return to;
  }

  private int startAt(int position) {
    return 2 * ((int) order[position] & NUMBER_MASK);
  }

  /** Writes in order some entries whose keys agree in their first {@code known} bytes. */
  private void writeSorted(int from, int to, int known, RunWriter writer) {
    int depth = to - from < 2 ? -1 : firstDifference(from, to, known);
    if (depth < 0) {
      for (int i = from; i < to; i++) {
        write(i, writer);
      }
      return;
    }
    for (int i = from; i < to; i++) {
      int at = startAt(i);
      long bytes = 0;
      for (int next = starts[at] + depth, end = next + BYTES_PER_PASS; next < end; next++) {
        bytes = bytes << Byte.SIZE | (next < starts[at + 1] ? data[next] & 0xFF : 0);
      }
      order[i] = (bytes << NUMBER_BITS | at / 2) ^ Long.MIN_VALUE;
    }
    Arrays.sort(order, from, to);
    int fetched = to - from > CACHED_ENTRIES ? from : to;
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      while (end < to && (order[end] ^ order[start]) >>> NUMBER_BITS == 0) {
        end++;
      }
      if (end > fetched) {
        fetched = prefetch(fetched, Math.min(to, end + PREFETCHED_ENTRIES));
      }
      writeSorted(start, end, depth + BYTES_PER_PASS, writer);
    }
  }

  /** The first position at which two of the keys differ, or -1 if all are equal. */
  private int firstDifference(int from, int to, int known) {
    int first = starts[startAt(from)];
    int length = starts[startAt(from) + 1] - first;
    int common = length;
    for (int i = from + 1; i < to && common > known; i++) {
      int other = starts[startAt(i)];
      int same = known;
      while (same < common && data[first + same] == data[other + same]) {
        same++;
      }
      common = same;
    }
    return common == length ? -1 : common;
  }
}
