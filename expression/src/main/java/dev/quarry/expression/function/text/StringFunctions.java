package dev.quarry.expression.function.text;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.DIGITS;
import static dev.quarry.expression.function.Argument.PART;
import static dev.quarry.expression.function.Argument.STRING;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Functions that measure strings or make new ones. */
public final class StringFunctions {
  private StringFunctions() {}

  @Scalar(
      name = {"length", "octet_length"},
      args = BYTES,
      returns = Returns.INT)
  public static long length(Slice text) {
    return text.length();
  }

  @Scalar(
      name = {"char_length", "character_length"},
      args = STRING,
      returns = Returns.INT)
  public static long characterLength(Call call, Slice text) {
    return Strings.length(call.argumentType(0), text);
  }

  @Scalar(
      name = "concat",
      args = STRING,
      returns = Returns.CONCATENATION,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice concat(Call call, Slice... parts) {
    ByteBuilder result = call.buffer();
    for (Slice part : parts) {
      if (Strings.isTooLong(call, (double) result.length() + part.length())) {
        return null;
      }
      result.append(part);
    }
    return result.slice();
  }

  @Scalar(
      name = "concat_ws",
      args = {STRING, STRING},
      returns = Returns.JOINED,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice concatWithSeparator(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return null;
    }
    ByteBuilder result = call.buffer();
    boolean first = true;
    for (int i = 1; i < arguments.length; i++) {
      if (arguments[i].isNull(row)) {
        continue;
      }
      if (!first) {
        ValueText.append(arguments[0], row, call.argumentType(0), result);
      }
      first = false;
      ValueText.append(arguments[i], row, call.argumentType(i), result);
      if (Strings.isTooLong(call, result.length())) {
        return null;
      }
    }
    return result.slice();
  }

  @Scalar(
      name = {"upper", "ucase"},
      args = STRING,
      returns = Returns.SUBSTRING)
  public static Slice upper(Call call, Slice text) {
    return changeCase(call, text, true);
  }

  @Scalar(
      name = {"lower", "lcase"},
      args = STRING,
      returns = Returns.SUBSTRING)
  public static Slice lower(Call call, Slice text) {
    return changeCase(call, text, false);
  }

  /** Character by character, as MySQL does: ß stays ß. */
  private static Slice changeCase(Call call, Slice text, boolean upper) {
    if (Strings.isBinary(call.resultType())) {
      return text;
    }
    ByteBuilder result = call.buffer();
    byte[] data = text.data();
    boolean keepsDots = call.resultType().collation().hasTurkishCase();
    for (int at = text.start(); at < text.end(); at = Utf8.next(data, at, text.end())) {
      int character = Utf8.codePointAt(data, at, text.end());
      if (character == Utf8.MALFORMED) {
        result.append(data[at]);
      } else if (keepsDots && character == (upper ? 'i' : 'I')) {
        Utf8.append(upper ? 'İ' : 'ı', result);
      } else {
        int changed = upper ? Character.toUpperCase(character) : Character.toLowerCase(character);
        Utf8.append(
            changed < 0x80 || call.resultType().collation().characterSet().contains(changed)
                ? changed
                : character,
            result);
      }
    }
    return result.slice();
  }

  @Scalar(
      name = "replace",
      args = {STRING, PART, PART},
      returns = Returns.REPLACEMENT,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice replace(Call call, Slice text, Slice target, Slice replacement) {
    if (target.length() == 0) {
      return text;
    }
    ByteBuilder result = call.buffer();
    byte first = target.data()[target.start()];
    int copied = text.start();
    int at = copied;
    while (at < text.end()) {
      if (text.data()[at] != first || !Strings.standsAt(text, at, target)) {
        at++;
        continue;
      }
      result.append(text.data(), copied, at).append(replacement);
      at += target.length();
      copied = at;
      if (Strings.isTooLong(call, result.length())) {
        return null;
      }
    }
    return result.append(text.data(), copied, at).slice();
  }

  @Scalar(
      name = "repeat",
      args = {STRING, DIGITS},
      returns = Returns.REPETITION,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice repeat(Call call, Slice text, long count) {
    if (Strings.isTooLong(call, (double) count * text.length())) {
      return null;
    }
    ByteBuilder result = call.buffer();
    for (long i = 0; i < count && text.length() > 0; i++) {
      result.append(text);
    }
    return result.slice();
  }

  @Scalar(
      name = "lpad",
      args = {STRING, DIGITS, PART},
      returns = Returns.PADDED,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice padLeft(Call call, Slice text, long length, Slice padding) {
    return pad(call, text, length, padding, true);
  }

  @Scalar(
      name = "rpad",
      args = {STRING, DIGITS, PART},
      returns = Returns.PADDED,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice padRight(Call call, Slice text, long length, Slice padding) {
    return pad(call, text, length, padding, false);
  }

  private static @Nullable Slice pad(
      Call call, Slice text, long length, Slice padding, boolean left) {
    SqlType type = call.resultType();
    if (length < 0) {
      return null;
    }
    long missing = length - Strings.length(type, text);
    if (missing <= 0) {
      return Substrings.left(call, text, length);
    }
    ByteBuilder result = call.buffer();
    int step = Strings.length(type, padding);
    if (step == 0) {
      return result.slice();
    }
    if (Strings.isTooLong(call, text.length() + (double) missing / step * padding.length())) {
      return null;
    }
    if (!left) {
      result.append(text);
    }
    for (; missing > 0; missing -= step) {
      result.append(
          padding.data(), padding.start(), Strings.skip(type, padding, padding.start(), missing));
    }
    return (left ? result.append(text) : result).slice();
  }

  @Scalar(name = "reverse", args = STRING, returns = Returns.SUBSTRING)
  public static Slice reverse(Call call, Slice text) {
    ByteBuilder result = call.buffer();
    byte[] out = result.reserve(text.length());
    int at = text.start();
    while (at < text.end()) {
      int next = Strings.skip(call.resultType(), text, at, 1);
      System.arraycopy(text.data(), at, out, text.end() - next, next - at);
      at = next;
    }
    result.setLength(text.length());
    return result.slice();
  }

  @Scalar(
      name = "insert",
      args = {STRING, COUNT, COUNT, PART},
      returns = Returns.CONCATENATION,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice insert(
      Call call, Slice text, long position, long length, Slice inserted) {
    SqlType type = call.resultType();
    int start = position < 1 ? text.end() : Strings.skip(type, text, text.start(), position - 1);
    if (start == text.end()) {
      return text;
    }
    int end = length < 0 ? text.end() : Strings.skip(type, text, start, length);
    ByteBuilder out =
        call.buffer()
            .append(text.data(), text.start(), start)
            .append(inserted)
            .append(text.data(), end, text.end());
    return Strings.isTooLong(call, out.length()) ? null : out.slice();
  }
}
