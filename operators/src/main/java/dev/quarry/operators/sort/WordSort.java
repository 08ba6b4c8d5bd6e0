package dev.quarry.operators.sort;

/** A stable radix sort of positions by signed 64-bit words, from the highest bits that differ. */
final class WordSort {
  private static final int MAX_INSERTION_SORT = 24;

  /** So many buckets can be written to at once without missing the cache. */
  private static final int MAX_BITS = 10;

  /** One for each position, and moved with it. */
  final long[] words;

  private final int[] positions;
  private final long[] spareWords;
  private final int[] sparePositions;

  private final Wanted wanted;

  WordSort(int[] positions, int[] spare, int size, Wanted wanted) {
    this.wanted = wanted;
    this.positions = positions;
    sparePositions = spare;
    words = new long[size];
    spareWords = new long[size];
  }

  void sort(int from, int to) {
    if (to - from <= MAX_INSERTION_SORT) {
      insertionSort(from, to);
      return;
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    boolean ascends = true;
    for (int i = from; i < to; i++) {
      ascends &= words[i] >= max;
      min = Math.min(min, words[i]);
      max = Math.max(max, words[i]);
    }
    if (ascends) {
      return;
    }
    int bits = Math.min(MAX_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
    int[] ends = distribute(from, to, min, shift, (int) ((max - min) >>> shift) + 1);
    for (int bucket = 0, start = from; shift > 0 && bucket < ends.length; start = ends[bucket++]) {
      if (ends[bucket] - start > 1 && wanted.overlaps(start, ends[bucket])) {
        sort(start, ends[bucket]);
      }
    }
  }

  /** Returns where each bucket ends. */
  private int[] distribute(int from, int to, long min, int shift, int buckets) {
    int[] ends = new int[buckets];
    for (int i = from; i < to; i++) {
      ends[(int) ((words[i] - min) >>> shift)]++;
    }
    for (int bucket = 0, start = from; bucket < buckets; bucket++) {
      int count = ends[bucket];
      ends[bucket] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = ends[(int) ((words[i] - min) >>> shift)]++;
      spareWords[target] = words[i];
      sparePositions[target] = positions[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(sparePositions, from, positions, from, to - from);
    return ends;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int position = positions[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        positions[at] = positions[at - 1];
      }
      words[at] = word;
      positions[at] = position;
    }
  }
}
