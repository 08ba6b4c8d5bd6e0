package dev.quarry.types.text;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HexFormat;

/**
 * Converts strings, as vectors hold them, between character sets. To {@link CharacterSet#BINARY}
 * gives the bytes of a text in its own set, and from it reads bytes as the target's.
 */
public final class Recoder {
  private final ByteBuilder converted = new ByteBuilder();
  private final ByteBuilder encoded = new ByteBuilder();
  private int firstFault;
  private boolean malformed;

  /**
   * A character that the target lacks becomes a question mark, and malformed bytes end the string.
   * The result is the argument itself, or else valid until the next call.
   */
  public Slice convert(Slice text, CharacterSet from, CharacterSet to) {
    firstFault = -1;
    malformed = false;
    Encoding encoding =
        to == CharacterSet.BINARY
            ? from.encoding()
            : from == CharacterSet.BINARY ? to.encoding() : null;
    if (encoding == null) {
      return restrict(text, to, from == CharacterSet.BINARY);
    }
    int unit = Math.max(from.minBytes(), to.minBytes());
    if (unit == 1 && Ascii.isAscii(text.data(), text.start(), text.end())) {
      return text;
    }
    if (to == CharacterSet.BINARY) {
      encoding.encode(text, encoded.clear());
      return encoded.slice();
    }
    // MySQL completes the first character of a wide set with zeros.
    int missing = Math.floorMod(-text.length(), unit);
    Slice whole =
        missing == 0 ? text : encoded.clear().append(new byte[missing]).append(text).slice();
    int unread = whole.end() - encoding.decode(whole, converted.clear());
    malformed = unread > 0;
    firstFault = malformed ? Math.max(text.start(), text.end() - unread) : -1;
    return converted.slice();
  }

  /** The bytes that a client who uses that character set is sent for a text. */
  public Slice encode(Slice text, CharacterSet set) {
    return convert(convert(text, CharacterSet.UTF8MB4, set), set, CharacterSet.BINARY);
  }

  /** The text that bytes spell in a character set, or an error. */
  public Slice decode(Slice bytes, CharacterSet set) {
    Slice text = convert(bytes, CharacterSet.BINARY, set);
    if (malformed) {
      throw new SqlException(ErrorCode.INVALID_CHARACTER_STRING, set.sqlName(), faultInHex(bytes));
    }
    return text;
  }

  private Slice restrict(Slice text, CharacterSet to, boolean fromBytes) {
    byte[] data = text.data();
    int at = to.validEnd(data, text.start(), text.end());
    if (at == text.end()) {
      return text;
    }
    firstFault = at;
    converted.clear().append(data, text.start(), at);
    while (at < text.end() && !malformed) {
      int codePoint = Utf8.codePointAt(data, at, text.end());
      malformed = fromBytes || codePoint == Utf8.MALFORMED;
      if (!malformed) {
        Utf8.append(to.contains(codePoint) ? codePoint : '?', converted);
        at += Utf8.encodedLength(codePoint);
      }
    }
    return converted.slice();
  }

  /** Whether the last conversion replaced or dropped anything. */
  public boolean wasLossy() {
    return firstFault >= 0;
  }

  public boolean wasMalformed() {
    return malformed;
  }

  /** A few bytes of the last source from its first fault on, in hexadecimal. */
  public String faultInHex(Slice source) {
    return HexFormat.of()
        .withUpperCase()
        .formatHex(source.data(), firstFault, Math.min(source.end(), firstFault + 3));
  }

  /** The same as MySQL shows them when a value cannot be stored. */
  public String faultEscaped(Slice source) {
    int end = Math.min(source.end(), firstFault + 6);
    StringBuilder shown = new StringBuilder();
    for (int i = firstFault; i < end; i++) {
      byte unit = source.data()[i];
      shown.append(unit >= ' ' ? Character.toString(unit) : String.format("\\x%02X", unit));
    }
    return shown + (end < source.end() ? "..." : "");
  }
}
