package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.ROUNDED;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Bytes as hexadecimal or Base64 text. */
public final class TextEncodings {
  static final String LOWER_DIGITS = "0123456789abcdef";
  private static final String UPPER_DIGITS = "0123456789ABCDEF";
  private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

  private TextEncodings() {}

  @Scalar(
      name = "hex",
      args = BYTES,
      returns = Returns.DESCRIPTION,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice hexOfString(Call call, Slice bytes) {
    return Strings.isTooLong(call, 2.0 * bytes.length())
        ? null
        : appendHex(bytes.data(), bytes.start(), bytes.end(), UPPER_DIGITS, call.buffer()).slice();
  }

  @Scalar(name = "hex", args = ROUNDED, returns = Returns.WORD)
  public static Slice hexOfInteger(Call call, long value) {
    ByteBuilder out = call.buffer();
    for (int shift = (Long.SIZE - 1 - Long.numberOfLeadingZeros(value | 1)) & ~3;
        shift >= 0;
        shift -= 4) {
      out.append(UPPER_DIGITS.charAt((int) (value >>> shift) & 0xF));
    }
    return out.slice();
  }

  static ByteBuilder appendHex(byte[] bytes, int start, int end, String digits, ByteBuilder out) {
    for (int i = start; i < end; i++) {
      out.append(digits.charAt((bytes[i] >> 4) & 0xF)).append(digits.charAt(bytes[i] & 0xF));
    }
    return out;
  }

  /** An odd number of digits is read with a zero before it. */
  @Scalar(name = "unhex", args = BYTES, returns = Returns.BYTES, mayFail = true, mayBeNull = true)
  public static @Nullable Slice unhex(Call call, Slice digits) {
    ByteBuilder out = call.buffer();
    int value = 0;
    for (int at = digits.start(); at < digits.end(); at++) {
      int digit = Character.digit(digits.data()[at], 16);
      if (digit < 0) {
        Strings.warnOfArgument(call, "string", digits);
        return null;
      }
      value = value << 4 | digit;
      if ((digits.end() - at) % 2 == 1) {
        out.append(value);
      }
    }
    return out.slice();
  }

  @Scalar(
      name = "to_base64",
      args = BYTES,
      returns = Returns.DESCRIPTION,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice toBase64(Call call, Slice bytes) {
    byte[] text = BASE64.encode(bytes.toBytes());
    return Strings.isTooLong(call, text.length) ? null : bytes.set(text, 0, text.length);
  }

  /** White space is passed over, and padding is required. */
  @Scalar(name = "from_base64", args = TEXT, returns = Returns.BYTES, mayBeNull = true)
  public static @Nullable Slice fromBase64(Call call, Slice text) {
    ByteBuilder digits = call.buffer();
    for (int at = text.start(); at < text.end(); at++) {
      if (!Ascii.isSpace(text.data()[at])) {
        digits.append(text.data()[at]);
      }
    }
    try {
      return digits.length() % 4 == 0
          ? Slice.of(Base64.getDecoder().decode(digits.toBytes()))
          : null;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }
}
