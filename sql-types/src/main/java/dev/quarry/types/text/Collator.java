package dev.quarry.types.text;

/** Compares, hashes and encodes strings so that all three agree on which are equal. */
public interface Collator {
  int compare(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd);

  boolean equal(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd);

  /** A well-mixed hash that is the same for equal strings. */
  long hash(byte[] text, int start, int end);

  /**
   * Appends bytes whose unsigned order is this collation's order. The key delimits itself: none is
   * a prefix of another, so more key parts may follow it.
   */
  void appendSortKey(byte[] text, int start, int end, ByteBuilder key);

  /**
   * Whether each character weighs the same beside any neighbour. Then strings whose first
   * characters are equal one by one, and under PAD SPACE are no spaces, have keys that start alike.
   */
  default boolean weighsCharactersAlone() {
    return true;
  }

  /** Appends what the keys of those strings have in common, given such first characters. */
  default void appendKeyStart(byte[] text, int start, int end, ByteBuilder key) {
    appendSortKey(text, start, end, key);
    key.setLength(key.length() - 1);
  }

  /**
   * Appends the weights as WEIGHT_STRING shows them. Under a binary collation they are the bytes.
   */
  default void appendWeights(byte[] text, int start, int end, ByteBuilder out) {
    out.append(text, start, end);
  }

  /**
   * Whether ASCII characters weigh the same beside any neighbour, and printable ones equal at most
   * their other case, alike for all letters.
   */
  default boolean hasPlainAscii() {
    return true;
  }
}
