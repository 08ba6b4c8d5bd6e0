package dev.quarry.types.text;

/** Steps through UTF-8 bytes. A byte that belongs to no valid sequence counts as one character. */
public final class Utf8 {
  public static final int MALFORMED = -1;

  private Utf8() {}

  /** The character that starts at {@code position}, or {@link #MALFORMED}. */
  public static int codePointAt(byte[] text, int position, int end) {
    int lead = text[position];
    if (lead >= 0) {
      return lead;
    }
    int length = Integer.numberOfLeadingZeros(~lead << 24);
    if (length < 2 || length > 4 || length > end - position) {
      return MALFORMED;
    }
    int codePoint = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      if (!isContinuation(text[position + i])) {
        return MALFORMED;
      }
      codePoint = codePoint << 6 | (text[position + i] & 0x3F);
    }
    boolean valid =
        encodedLength(codePoint) == length
            && codePoint <= Character.MAX_CODE_POINT
            && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
    return valid ? codePoint : MALFORMED;
  }

  public static boolean isContinuation(byte unit) {
    return (unit & 0xC0) == 0x80;
  }

  public static int encodedLength(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }

  /** Where the character that starts at {@code position} ends. */
  public static int next(byte[] text, int position, int end) {
    return position + (text[position] >= 0 ? 1 : encodedLength(codePointAt(text, position, end)));
  }

  /** The position that many characters on, or {@code end} if there are fewer. */
  public static int skip(byte[] text, int start, int end, long characters) {
    int position = start;
    for (long left = characters; left > 0 && position < end; left--) {
      position = next(text, position, end);
    }
    return position;
  }

  /** The number of characters. */
  public static int length(byte[] text, int start, int end) {
    if (Ascii.isAscii(text, start, end)) {
      return end - start;
    }
    int count = 0;
    for (int position = start; position < end; position = next(text, position, end)) {
      count++;
    }
    return count;
  }

  public static void append(int codePoint, ByteBuilder out) {
    int length = encodedLength(codePoint);
    out.append(length == 1 ? codePoint : (0xFF00 >> length) | (codePoint >> (6 * (length - 1))));
    for (int shift = 6 * (length - 2); shift >= 0; shift -= 6) {
      out.append(0x80 | ((codePoint >> shift) & 0x3F));
    }
  }
}
