package dev.quarry.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.error.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Whole records of a text file, which can be parsed without the rest. It is reused. */
final class Block {
  byte[] bytes = {};
  int length;

  /** Where it starts in the file's UTF-8 text. */
  long offset;

  boolean last;

  /** Whether it has spaces next to the quotes around a cell, which take a slower parser. */
  boolean padded;

  /** Where a quote opens that does not close within the block, or negative. */
  int openQuote;

  private CharBuffer chars = CharBuffer.allocate(0);

  /** The text, from the start of the buffer's array to its limit. */
  CharBuffer decode() {
    chars = chars.capacity() < length ? CharBuffer.allocate(bytes.length) : chars.clear();
    ByteBuffer input = ByteBuffer.wrap(bytes, 0, length);
    if (UTF_8.newDecoder().decode(input, chars, true).isError()) {
      throw notUtf8().at(lineAt(input.position()));
    }
    return chars.flip();
  }

  static BadRow notUtf8() {
    return new BadRow(
        ErrorCode.INVALID_CHARACTER_STRING,
        -1,
        "the text is not UTF-8. Name its encoding, as in CHARACTER SET 'windows-1252' or CHARACTER SET 'utf-16'");
  }

  /** The line of the block, from 1, that a byte lies in. */
  long lineAt(int position) {
    long line = 1;
    for (int i = 0; i < position; i++) {
      if (bytes[i] == '\r' || (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'))) {
        line++;
      }
    }
    return line;
  }

  static boolean endsLine(byte unit) {
    return unit == '\n' || unit == '\r';
  }

  long retainedBytes() {
    return bytes.length + (long) chars.capacity() * Character.BYTES;
  }
}
