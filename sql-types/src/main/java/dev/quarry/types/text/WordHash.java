package dev.quarry.types.text;

/** Hashes bytes a word at a time. The values are never stored, so the function may change. */
final class WordHash {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private WordHash() {}

  static long of(byte[] text, int start, int end) {
    long hash = (long) end - start;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      hash = add(hash, Ascii.word(text, position));
    }
    return finish(add(hash, Ascii.lastWord(text, position, end)));
  }

  static long add(long hash, long word) {
    long product = (hash ^ word) * MULTIPLIER;
    return product ^ (product >>> 32);
  }

  static long finish(long hash) {
    return add(hash, hash >>> 17);
  }
}
