package dev.quarry.types.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Tests and folds ASCII text eight bytes at a time. */
public final class Ascii {
  /** Times a byte, a word with that byte in every place. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  public static final long HIGH_BITS = EACH_BYTE << 7;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Ascii() {}

  /** Eight bytes, the first one lowest. */
  public static long word(byte[] text, int position) {
    return (long) WORDS.get(text, position);
  }

  public static void setWord(byte[] text, int position, long word) {
    WORDS.set(text, position, word);
  }

  /** Up to seven bytes, filled up to a word with spaces. */
  static long lastWord(byte[] text, int position, int end) {
    long word = 0;
    if (position <= text.length - Long.BYTES) {
      word = word(text, position);
    } else {
      for (int i = end - 1; i >= position; i--) {
        word = word << Byte.SIZE | (text[i] & 0xFF);
      }
    }
    long filler = -1L << ((end - position) * Byte.SIZE);
    return (word & ~filler) | (' ' * EACH_BYTE & filler);
  }

  public static boolean isAscii(byte[] text, int start, int end) {
    long seen = 0;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      seen |= word(text, position);
    }
    return ((seen | lastWord(text, position, end)) & HIGH_BITS) == 0;
  }

  /** Whether all bytes lie between space and tilde. */
  public static boolean isPrintable(byte[] text, int start, int end) {
    long seen = 0;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      seen |= unprintable(word(text, position));
    }
    return (seen | unprintable(lastWord(text, position, end))) == 0;
  }

  /** Zero only if all eight bytes lie between space and tilde. */
  static long unprintable(long word) {
    return (word | (word + EACH_BYTE) | (word - ' ' * EACH_BYTE)) & HIGH_BITS;
  }

  /** Upper-cases a word of ASCII bytes. */
  static long toUpperCase(long word) {
    long fromA = word + (0x80 - 'a') * EACH_BYTE;
    long pastZ = word + (0x80 - 'z' - 1) * EACH_BYTE;
    return word ^ ((fromA & ~pastZ & HIGH_BITS) >>> 2);
  }

  public static boolean isDigit(int unit) {
    return unit >= '0' && unit <= '9';
  }

  public static boolean isSpace(int unit) {
    return unit == ' ' || (unit >= '\t' && unit <= '\r');
  }

  /** The position of the first byte that is not white space, or {@code end}. */
  public static int skipWhiteSpace(byte[] text, int start, int end) {
    int position = start;
    while (position < end && isSpace(text[position])) {
      position++;
    }
    return position;
  }

  /** The end of the text without its trailing spaces. */
  public static int trimmedEnd(byte[] text, int start, int end) {
    int position = end;
    while (position > start && text[position - 1] == ' ') {
      position--;
    }
    return position;
  }
}
