package dev.quarry.kv.buffer;

/** A Bloom filter that keeps each key's bits in one word, so a probe costs one cache miss. */
final class KeyFilter {
  private static final int KEYS_PER_WORD = 5;

  private final long[] words;

  KeyFilter(int keyCount) {
    words = new long[keyCount / KEYS_PER_WORD + 1];
  }

  static long hash(byte[] key, int length) {
    return SpillFile.checksum(key, length) * 0x9E3779B97F4A7C15L;
  }

  void add(long hash) {
    words[word(hash)] |= bits(hash);
  }

  boolean mayContain(long hash) {
    return (~words[word(hash)] & bits(hash)) == 0;
  }

  private int word(long hash) {
    return (int) (((hash >>> 32) * words.length) >>> 32);
  }

  private static long bits(long hash) {
    return 1L << (hash >> 8) | 1L << (hash >> 14) | 1L << (hash >> 20) | 1L << (hash >> 26);
  }
}
