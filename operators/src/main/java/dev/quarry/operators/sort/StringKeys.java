package dev.quarry.operators.sort;

import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collator;
import dev.quarry.types.vector.BytesVector;

/** The sort keys of some rows of a string column, read as unsigned words. */
final class StringKeys {
  private final BytesVector strings;
  private final Collator collator;
  private final ByteBuilder keys = new ByteBuilder();

  /** For each row, where its key starts and ends. */
  private final int[] spans;

  StringKeys(BytesVector strings, Collator collator) {
    this.strings = strings;
    this.collator = collator;
    spans = new int[2 * strings.size()];
  }

  /** Makes the keys of the listed rows, in place of the last ones. */
  void encode(int[] rows, int from, int to) {
    keys.clear();
    if (to - from == strings.size()) {
      keys.reserve(strings.end(to - 1) + to + Long.BYTES); // about the size, without doubling
    }
    for (int i = from; i < to; i++) {
      int row = rows[i];
      spans[2 * row] = keys.length();
      collator.appendSortKey(strings.data(), strings.start(row), strings.end(row), keys);
      spans[2 * row + 1] = keys.length();
    }
    keys.reserve(Long.BYTES); // the last word is read whole
  }

  /** No key starts another, so keys whose words are equal so far all go on, or all end. */
  boolean hasWord(int row, int depth) {
    return spans[2 * row] + depth * Long.BYTES < spans[2 * row + 1];
  }

  /** Filled up with zeros. */
  long word(int row, int depth) {
    int start = spans[2 * row] + depth * Long.BYTES;
    int missing = Math.max(0, Long.BYTES - (spans[2 * row + 1] - start));
    return Long.reverseBytes(Ascii.word(keys.data(), start)) & (-1L << (missing * Byte.SIZE));
  }
}
