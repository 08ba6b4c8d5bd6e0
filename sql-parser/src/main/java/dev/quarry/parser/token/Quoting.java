package dev.quarry.parser.token;

import dev.quarry.types.text.ByteBuilder;

/** Turns the text of a literal or quoted name into the bytes that it stands for. */
final class Quoting {
  private Quoting() {}

  /** Appends what lies between the quotes at {@code start} and {@code end - 1}. */
  static void unquote(byte[] sql, int start, int end, boolean escapes, ByteBuilder out) {
    byte quote = sql[start];
    int plain = start + 1;
    int i = plain;
    while (i < end - 1) {
      if (sql[i] == quote || (sql[i] == '\\' && escapes)) {
        out.append(sql, plain, i);
        appendEscaped(sql[i + 1], out);
        i += 2;
        plain = i;
      } else {
        i++;
      }
    }
    out.append(sql, plain, end - 1);
  }

  private static void appendEscaped(byte c, ByteBuilder out) {
    switch (c) {
      case '0' -> out.append(0);
      case 'b' -> out.append('\b');
      case 'n' -> out.append('\n');
      case 'r' -> out.append('\r');
      case 't' -> out.append('\t');
      case 'Z' -> out.append(0x1a);
      case '%', '_' -> out.append('\\').append(c); // kept for LIKE
      default -> out.append(c);
    }
  }

  /** Appends a hexadecimal or bit literal in either spelling, padded on the left to whole bytes. */
  static void decodeDigits(byte[] sql, int start, int end, int bitsPerDigit, ByteBuilder out) {
    int stop = sql[end - 1] == '\'' ? end - 1 : end;
    int pending = 0;
    for (int i = start + 2; i < stop; i++) {
      pending = pending << bitsPerDigit | Character.digit(sql[i], 16);
      if ((stop - 1 - i) % (Byte.SIZE / bitsPerDigit) == 0) {
        out.append(pending);
        pending = 0;
      }
    }
  }
}
