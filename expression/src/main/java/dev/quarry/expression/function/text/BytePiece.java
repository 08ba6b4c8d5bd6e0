package dev.quarry.expression.function.text;

import dev.quarry.types.text.Ascii;

/** Bytes to search for, exactly or in either ASCII case. */
final class BytePiece {
  private static final int CASE_BIT = 0x20;

  /** The bytes, with letters in lower case if case does not matter. */
  private final byte[] bytes;

  /** For each byte, the bit that a byte of the text may lack. */
  private final byte[] caseBits;

  BytePiece(byte[] literal, boolean foldsCase) {
    bytes = literal;
    caseBits = new byte[literal.length];
    for (int i = 0; foldsCase && i < literal.length; i++) {
      int lower = literal[i] | CASE_BIT;
      if (lower >= 'a' && lower <= 'z') {
        bytes[i] = (byte) lower;
        caseBits[i] = CASE_BIT;
      }
    }
  }

  int length() {
    return bytes.length;
  }

  boolean standsAt(byte[] text, int position) {
    for (int i = 0; i < bytes.length; i++) {
      if ((text[position + i] | caseBits[i]) != bytes[i]) {
        return false;
      }
    }
    return true;
  }

  /**
   * Where the first occurrence between two positions ends, or -1. Eight places are tested at once
   * for the piece's first and last byte.
   */
  int endOfFirst(byte[] text, int start, int end) {
    if (bytes.length == 0) {
      return start;
    }
    int last = bytes.length - 1;
    long firstBytes = spread(bytes[0]);
    long firstCase = spread(caseBits[0]);
    long lastBytes = spread(bytes[last]);
    long lastCase = spread(caseBits[last]);
    int limit = end - last;
    int wordLimit = Math.min(limit, text.length - last - Long.BYTES + 1);
    int at = start;
    for (; at < wordLimit; at += Long.BYTES) {
      long differences =
          ((Ascii.word(text, at) | firstCase) ^ firstBytes)
              | ((Ascii.word(text, at + last) | lastCase) ^ lastBytes);
      long candidates = (differences - Ascii.EACH_BYTE) & ~differences & Ascii.HIGH_BITS;
      for (; candidates != 0; candidates &= candidates - 1) {
        int position = at + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
        if (position < limit && standsAt(text, position)) {
          return position + bytes.length;
        }
      }
    }
    for (; at < limit; at++) {
      if (standsAt(text, at)) {
        return at + bytes.length;
      }
    }
    return -1;
  }

  /**
   * A position before which the piece does not start, up to {@code end}. The search also stops at a
   * byte beyond ASCII if asked to, and where too few bytes are left to read words.
   */
  int firstSuspect(byte[] text, int start, int end, boolean stopsBeyondAscii) {
    int last = bytes.length - 1;
    int middle = last / 2;
    long firstBytes = spread(bytes[0]);
    long middleBytes = spread(bytes[middle]);
    long lastBytes = spread(bytes[last]);
    // Where case matters to only some of the three, ignoring it for all finds a few places more.
    long cases = spread((byte) (caseBits[0] | caseBits[middle] | caseBits[last]));
    long beyond = stopsBeyondAscii ? -1 : 0;
    int limit = Math.min(end, text.length - last - Long.BYTES + 1);
    int at = start;
    for (; at < limit; at += Long.BYTES) {
      long word = Ascii.word(text, at);
      long differences =
          ((word ^ firstBytes)
                  | (Ascii.word(text, at + middle) ^ middleBytes)
                  | (Ascii.word(text, at + last) ^ lastBytes))
              & ~cases;
      long suspects =
          (((differences - Ascii.EACH_BYTE) & ~differences) | (word & beyond)) & Ascii.HIGH_BITS;
      if (suspects != 0) {
        return at + Long.numberOfTrailingZeros(suspects) / Byte.SIZE;
      }
    }
    return at;
  }

  private static long spread(byte value) {
    return (value & 0xFF) * Ascii.EACH_BYTE;
  }
}
