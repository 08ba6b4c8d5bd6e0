package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions to strings. */
public final class StringCasts {

  private StringCasts() {}

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice relabelString(Slice text) {
    return text;
  }

  /** To the bytes of a text's own character set. */
  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice encode(Call call, Slice text) {
    return Strings.recode(call, text);
  }

  /** An implicit conversion to a character set that may lack a character, which is an error. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static Slice recodeExactly(Call call, Slice text) {
    Slice converted = Strings.recode(call, text);
    if (!Strings.recoder(call).wasLossy()) {
      return converted;
    }
    Collation from = call.argumentType(0).collation();
    Collation to = call.resultType().collation();
    throw Strings.recoder(call).wasMalformed()
        ? new SqlException(
            ErrorCode.CANNOT_CONVERT_STRING,
            Strings.recoder(call).faultEscaped(text),
            from.characterSet().sqlName(),
            to.characterSet().sqlName())
        : new SqlException(
            ErrorCode.ILLEGAL_MIX_OF_COLLATIONS,
            to.sqlName(),
            "IMPLICIT",
            from.sqlName(),
            "COERCIBLE",
            "convert");
  }

  /**
   * Marks a name that the server gives, such as DATABASE(), whose collation outranks a literal's.
   */
  @Scalar(name = "system", returns = Returns.GIVEN, setsCollation = true)
  public static Slice systemConstant(Slice text) {
    return text;
  }

  /** Marks the string of a variable or a column, whose collation outranks a literal's. */
  @Scalar(name = "stored", returns = Returns.GIVEN, setsCollation = true)
  public static Slice stored(Slice text) {
    return text;
  }

  /** Marks a string whose collation ranks as a literal's, although a conversion has set it. */
  @Scalar(name = "coercible", returns = Returns.GIVEN, setsCollation = true)
  public static Slice coercible(Slice text) {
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

  /** For a column that is too short for all of a number's digits, the most that fit. */
  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static Slice doubleToWidth(Call call, double value) {
    Slice full = doubleToString(call, value);
    long width = call.resultType().length();
    for (int digits = (int) Math.min(width, full.length());
        full.length() > width && digits > 0;
        digits--) {
      BigDecimal rounded =
          new BigDecimal(value)
              .round(new MathContext(digits, RoundingMode.HALF_EVEN))
              .stripTrailingZeros();
      for (String text : List.of(rounded.toPlainString(), ValueText.withExponent(rounded))) {
        if (text.length() <= width) {
          return Slice.of(text);
        }
      }
    }
    return full;
  }

  /** Pads the text of a ZEROFILL column to the width that the second argument gives. */
  @Scalar(name = "zerofill", returns = Returns.GIVEN)
  public static Slice fillWithZeros(Call call, Slice digits, long width) {
    ByteBuilder text = call.buffer().append(digits);
    ValueText.fillWithZeros(0, (int) width, text);
    return text.slice();
  }

  /**
   * CAST to CHAR or BINARY. Bytes that are no text in the character set end the string, or in
   * strict mode give NULL.
   */
  @Scalar(
      name = "cast",
      returns = Returns.GIVEN,
      mayFail = true,
      mayBeNull = true,
      setsCollation = true)
  public static @Nullable Slice recodeString(Call call, Slice text) {
    Slice converted = Strings.recode(call, text);
    Recoder recoder = Strings.recoder(call);
    if (recoder.wasMalformed()) {
      call.warn(
          ErrorCode.INVALID_CHARACTER_STRING,
          call.resultType().collation().characterSet().sqlName(),
          recoder.faultInHex(text));
      return SqlMode.isStrict(call.context().sqlMode()) ? null : converted;
    }
    return converted;
  }

  /** The same with a length, to which the value is cut, and a binary one padded. */
  @Scalar(
      name = "cast",
      returns = Returns.GIVEN,
      mayFail = true,
      mayBeNull = true,
      setsCollation = true)
  public static @Nullable Slice limitString(Call call, Slice given) {
    Slice text = recodeString(call, given);
    SqlType type = call.resultType();
    boolean binary = Strings.isBinary(type);
    if (text == null || (binary && Strings.isTooLong(call, (double) type.length()))) {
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
