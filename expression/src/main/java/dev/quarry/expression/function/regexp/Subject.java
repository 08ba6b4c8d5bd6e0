package dev.quarry.expression.function.regexp;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;

/**
 * The text that a matcher reads, reused from row to row. It counts the matcher's steps, each a read
 * of a character or of the length, and stops a match that takes too many.
 */
final class Subject implements CharSequence {
  private static final long BASE_STEPS = 5_000_000;
  private static final long STEPS_PER_CHARACTER = 200;

  private char[] characters = {};
  private int length;
  private boolean binary;
  private long stepsLeft;

  /** Each byte of a binary string is one character. */
  Subject set(Slice text, boolean isBinary) {
    binary = isBinary;
    if (characters.length < text.length()) {
      characters = new char[Capacities.grow(characters.length, text.length())];
    }
    byte[] data = text.data();
    length = 0;
    int at = text.start();
    while (at < text.end()) {
      int codePoint = binary ? data[at] & 0xFF : Utf8.codePointAt(data, at, text.end());
      length +=
          Character.toChars(codePoint == Utf8.MALFORMED ? '?' : codePoint, characters, length);
      at += binary ? 1 : Utf8.encodedLength(codePoint);
    }
    stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * length;
    return this;
  }

  /** The index after that many characters, or -1 if there are fewer. */
  int indexAfter(long count) {
    return count > count(length)
        ? -1
        : Character.offsetByCodePoints(characters, 0, length, 0, (int) count);
  }

  int afterCharacter(int index) {
    return index + (index < length && Character.isHighSurrogate(characters[index]) ? 2 : 1);
  }

  /** The characters before an index. */
  int count(int index) {
    return Character.codePointCount(characters, 0, index);
  }

  int size() {
    return length;
  }

  void copy(int start, int end, ByteBuilder out) {
    int at = start;
    while (at < end) {
      int codePoint = Character.codePointAt(characters, at, length);
      if (binary) {
        out.append(codePoint);
      } else {
        Utf8.append(codePoint, out);
      }
      at += Character.charCount(codePoint);
    }
  }

  private void step() {
    if (--stepsLeft < 0) {
      throw new SqlException(ErrorCode.REGEXP_TIME_OUT);
    }
  }

  @Override
  public int length() {
    step();
    return length;
  }

  @Override
  public char charAt(int index) {
    step();
    return characters[index];
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return new String(characters, start, end - start);
  }

  @Override
  public String toString() {
    return new String(characters, 0, length);
  }
}
