package dev.quarry.expression.function.text;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.DIGITS;
import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.STRING;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.cast.NumberCasts;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Functions of single characters, and those that rewrite a string one character at a time. */
public final class Characters {
  /** For each letter from A to Z. */
  private static final String SOUNDEX_CODES = "01230120022455012623010202";

  private static final int SOUNDEX_LENGTH = 4;
  private static final int FIRST_ACCENTED_LETTER = 0xC0;

  private Characters() {}

  @Scalar(name = "ascii", args = BYTES, returns = Returns.INT)
  public static long firstByte(Slice bytes) {
    return bytes.length() == 0 ? 0 : bytes.data()[bytes.start()] & 0xFF;
  }

  @Scalar(name = "ord", args = STRING, returns = Returns.INT)
  public static long firstCharacter(Call call, Slice text) {
    SqlType type = call.argumentType(0);
    text.set(text.data(), text.start(), Strings.skip(type, text, text.start(), 1));
    return NumberCasts.bitsToInteger(Strings.recode(call, text));
  }

  @Scalar(name = "bit_length", args = BYTES, returns = Returns.INT)
  public static long bitLength(Slice bytes) {
    return (long) bytes.length() * Byte.SIZE;
  }

  /**
   * Each number gives the bytes of its low 32 bits, without leading zeros. NULLs are passed over.
   */
  @Scalar(name = "char", args = INTEGER, returns = Returns.FEW_BYTES)
  public static Slice ofCodes(Call call, Vector[] codes, int row) {
    ByteBuilder out = call.buffer();
    for (Vector vector : codes) {
      if (!vector.isNull(row)) {
        int code = (int) ((LongVector) vector).get(row);
        for (int shift = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(code | 1)) & ~7;
            shift >= 0;
            shift -= Byte.SIZE) {
          out.append(code >> shift);
        }
      }
    }
    return out.slice();
  }

  @Scalar(
      name = "space",
      args = DIGITS,
      returns = Returns.COUNTED,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice space(Call call, long count) {
    if (Strings.isTooLong(call, (double) count)) {
      return null;
    }
    ByteBuilder out = call.buffer();
    for (long i = 0; i < count; i++) {
      out.append(' ');
    }
    return out.slice();
  }

  @Scalar(name = "quote", args = STRING, returns = Returns.QUOTED, mayFail = true, mayBeNull = true)
  public static @Nullable Slice quote(Call call, Vector[] arguments, int row) {
    BytesVector text = (BytesVector) arguments[0];
    if (text.isNull(row)) {
      return Slice.of("NULL");
    }
    ByteBuilder out = call.buffer().append('\'');
    for (int at = text.start(row); at < text.end(row); at++) {
      byte unit = text.data()[at];
      switch (unit) {
        case 0 -> out.append('\\').append('0');
        case 0x1A -> out.append('\\').append('Z');
        case '\\', '\'' -> out.append('\\').append(unit);
        default -> out.append(unit);
      }
    }
    return Strings.isTooLong(call, out.length()) ? null : out.append('\'').slice();
  }

  /** MySQL's variant, in which vowels do not separate equal codes, and the code has any length. */
  @Scalar(name = "soundex", args = STRING, returns = Returns.QUOTED)
  public static Slice soundex(Call call, Slice text) {
    ByteBuilder out = call.buffer();
    char last = 0;
    int length = 0;
    for (int at = text.start(); at < text.end(); at = Utf8.next(text.data(), at, text.end())) {
      int character = Utf8.codePointAt(text.data(), at, text.end());
      int upper = character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
      boolean plain = upper >= 'A' && upper <= 'Z';
      char code = plain ? SOUNDEX_CODES.charAt(upper - 'A') : '0';
      if (length == 0 ? plain || character >= FIRST_ACCENTED_LETTER : code != '0' && code != last) {
        Utf8.append(length++ == 0 ? upper : code, out);
        last = code;
      }
    }
    for (; length > 0 && length < SOUNDEX_LENGTH; length++) {
      out.append('0');
    }
    return out.slice();
  }
}
