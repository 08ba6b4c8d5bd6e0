package dev.quarry.expression.function;

import dev.quarry.expression.Call;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Conversions to strings. */
public final class StringCasts {
  private StringCasts() {}

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice relabelString(Slice text) {
    return text;
  }

  /** COLLATE. It is a function of its own so that its collation is known to be explicit. */
  @Scalar(name = "collate", returns = Returns.GIVEN)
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

  /** CAST to CHAR or BINARY: cuts to the type's length, and pads a BINARY of fixed length. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice limitString(Call call, Slice text, long padded) {
    SqlType type = call.resultType();
    boolean binary = type.collation() == Collation.BINARY;
    if (Strings.validEnd(type, text) < text.end()) {
      call.warn(
          ErrorCode.INVALID_CHARACTER_STRING,
          type.collation().characterSet().sqlName(),
          Strings.excerpt(Slice.of(StringFunctions.hexOfString(text))));
      return null;
    }
    int end = Strings.skip(type, text, text.start(), type.length());
    if (end < text.end()) {
      String target = (binary ? "BINARY(" : "CHAR(") + type.length() + ")";
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, target, Strings.excerpt(text));
    }
    text.set(text.data(), text.start(), end);
    if (padded == 0) {
      return text;
    }
    return Strings.isTooLong(call, (double) type.length())
        ? null
        : Strings.padWithZeros(call, text);
  }
}
