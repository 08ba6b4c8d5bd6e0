package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.expression.function.text.StringFunctions;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Conversions to strings. */
public final class StringCasts {
  /** How many bytes of a badly encoded string its warning shows. */
  private static final int SHOWN_BYTES = 3;

  private StringCasts() {}

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice relabelString(Slice text) {
    return text;
  }

  /** COLLATE. It is a function of its own so that its collation is known to be explicit. */
  @Scalar(name = "collate", returns = Returns.GIVEN, setsCollation = true)
  public static Slice collate(Slice text) {
    return text;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice longToString(Call call, long value) {
    ByteBuilder text = call.buffer();
    ValueText.appendLong(value, call.argumentType(0), text);
    return text.slice();
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "decimalToStringNarrow")
  public static Slice decimalToString(Call call, BigDecimal value) {
    ByteBuilder text = call.buffer();
    ValueText.appendDecimal(value, call.argumentType(0).scale(), text);
    return text.slice();
  }

  public static Slice decimalToStringNarrow(Call call, long value) {
    SqlType type = call.argumentType(0);
    ByteBuilder text = call.buffer();
    ValueText.appendDecimal(
        Narrow.rescale(value, type.scale() - type.workingScale()), type.scale(), text);
    return text.slice();
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice doubleToString(Call call, double value) {
    ByteBuilder text = call.buffer();
    ValueText.appendDouble(value, call.argumentType(0), text);
    return text.slice();
  }

  /** Pads the text of a ZEROFILL column to the width that the second argument gives. */
  @Scalar(name = "zerofill", returns = Returns.GIVEN)
  public static Slice fillWithZeros(Call call, Slice digits, long width) {
    ByteBuilder text = call.buffer().append(digits);
    ValueText.fillWithZeros(0, (int) width, text);
    return text.slice();
  }

  /** CAST to CHAR or BINARY. Bytes that are no text in the character set give NULL. */
  @Scalar(
      name = "cast",
      returns = Returns.GIVEN,
      mayFail = true,
      mayBeNull = true,
      setsCollation = true)
  public static @Nullable Slice recodeString(Call call, Slice text) {
    SqlType type = call.resultType();
    int validEnd = Strings.validEnd(type, text);
    if (validEnd == text.end()) {
      return text;
    }
    text.set(text.data(), validEnd, Math.min(text.end(), validEnd + SHOWN_BYTES));
    call.warn(
        ErrorCode.INVALID_CHARACTER_STRING,
        type.collation().characterSet().sqlName(),
        StringFunctions.hexOfString(text));
    return null;
  }

  /** The same with a length, to which the value is cut, and a binary one padded. */
  @Scalar(
      name = "cast",
      returns = Returns.GIVEN,
      mayFail = true,
      mayBeNull = true,
      setsCollation = true)
  public static @Nullable Slice limitString(Call call, Slice text) {
    SqlType type = call.resultType();
    boolean binary = Strings.isBinary(type);
    if (recodeString(call, text) == null
        || (binary && Strings.isTooLong(call, (double) type.length()))) {
      return null;
    }
    int end = Strings.skip(type, text, text.start(), type.length());
    if (end < text.end()) {
      String target = (binary ? "BINARY(" : "CHAR(") + type.length() + ")";
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, target, Strings.excerpt(text));
    }
    text.set(text.data(), text.start(), end);
    return binary ? Strings.padWithZeros(call, text) : text;
  }
}
