package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.number.DoubleArithmetic;
import dev.quarry.expression.function.number.IntegerArithmetic;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Doubles;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;

/** Conversions to numbers. A value that does not fit becomes the nearest that does. */
public final class NumberCasts {
  private NumberCasts() {}

  /** Gives the same bits another type. */
  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long relabelLong(long value) {
    return value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long unsignedToCount(long value) {
    return value < 0 ? Long.MAX_VALUE : value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "decimalToIntegerNarrow", mayFail = true)
  public static long decimalToInteger(Call call, BigDecimal value) {
    BigDecimal whole = value.setScale(0, RoundingMode.HALF_UP);
    // A negative number wraps around when it is cast to UNSIGNED.
    SqlType range = whole.signum() < 0 ? SqlType.BIGINT : call.resultType();
    if (!Integers.holds(range, whole)) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DECIMAL", value.toPlainString());
    }
    return Integers.nearest(range, whole);
  }

  public static long decimalToIntegerNarrow(Call call, long value) {
    return Narrow.rescale(value, -call.argumentType(0).workingScale());
  }

  /** Stands in for a number that is compared with an integer column. It never warns. */
  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "nearestIntegerNarrow")
  public static long nearestInteger(Call call, BigDecimal value) {
    return Integers.nearest(call.resultType(), value.setScale(0, RoundingMode.HALF_UP));
  }

  public static long nearestIntegerNarrow(Call call, long value) {
    return value < 0 && call.resultType().unsigned() ? 0 : decimalToIntegerNarrow(call, value);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long doubleToInteger(double value) {
    return (long) Math.rint(value);
  }

  /** The result of a function, unlike a column or a literal, must be in range. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long resultToInteger(Call call, double value) {
    if (Doubles.isBeyondLong(value)) {
      throw new SqlException(
          ErrorCode.DATA_OUT_OF_RANGE, "BIGINT", call.expression().arguments().get(0));
    }
    return doubleToInteger(value);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToInteger(Call call, Slice text) {
    long plain = NumberParser.plainDecimal(text, 0);
    if (plain != NumberParser.NOT_PLAIN) {
      return plain;
    }
    NumberParser.Prefix number = NumberParser.prefix(text, true);
    SqlType range = number.value().signum() < 0 ? SqlType.BIGINT : SqlType.UNSIGNED_BIGINT;
    if (!number.found() || !number.complete() || !Integers.holds(range, number.value())) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "INTEGER", Strings.excerpt(text));
    }
    return Integers.nearest(range, number.value());
  }

  /** A hexadecimal or bit literal as an unsigned number, which is zero if it is too large. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long literalToInteger(Call call, Slice bytes) {
    if (fitsLong(bytes)) {
      return bitsToInteger(bytes);
    }
    call.warn(
        ErrorCode.TRUNCATED_WRONG_VALUE,
        "BINARY",
        "x'" + HexFormat.of().formatHex(bytes.toBytes()) + "'");
    return 0;
  }

  static boolean fitsLong(Slice bytes) {
    for (int i = bytes.start(); i < bytes.end() - Long.BYTES; i++) {
      if (bytes.data()[i] != 0) {
        return false;
      }
    }
    return true;
  }

  /** The last eight bytes, as an unsigned number. */
  public static long bitsToInteger(Slice bytes) {
    long value = 0;
    for (int i = bytes.start(); i < bytes.end(); i++) {
      value = value << Byte.SIZE | (bytes.data()[i] & 0xFF);
    }
    return value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long temporalToInteger(Call call, long value) {
    return switch (call.argumentType(0).kind()) {
      case DATE -> Dates.toNumber(value);
      case TIME -> Times.toNumber(value);
      default -> DateTimes.toNumber(value);
    };
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static BigDecimal temporalToDecimal(Call call, long value) {
    long time = call.argumentType(0).kind() == TypeKind.TIME ? value : DateTimes.time(value);
    return BigDecimal.valueOf(temporalToInteger(call, value))
        .add(BigDecimal.valueOf(time % Times.SECOND, Times.MAX_FRACTION_DIGITS));
  }

  /** Takes the punctuation out of a date or time, and so leaves a number's text. */
  @Scalar(name = "digits", returns = Returns.GIVEN)
  public static Slice digitsOfTemporal(Call call, Slice text) {
    ByteBuilder digits = call.buffer();
    for (int at = text.start(); at < text.end(); at++) {
      byte unit = text.data()[at];
      if (unit != ' ' && unit != ':' && (unit != '-' || at == text.start())) {
        digits.append(unit);
      }
    }
    return digits.slice();
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "integerToDecimalNarrow")
  public static BigDecimal integerToDecimal(Call call, long value) {
    return IntegerArithmetic.exact(call, 0, value);
  }

  public static long integerToDecimalNarrow(Call call, long value) {
    Narrow.require(!call.argumentType(0).unsigned() || value >= 0);
    return Narrow.rescale(value, call.resultType().workingScale());
  }

  /** The result's vector rounds to its own scale. */
  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "rescaleNarrow")
  public static BigDecimal rescale(BigDecimal value) {
    return value;
  }

  public static long rescaleNarrow(Call call, long value) {
    return Narrow.rescale(
        value, call.resultType().workingScale() - call.argumentType(0).workingScale());
  }

  /** Enforces the precision of CAST, on a value that already has its scale. */
  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "limitDecimalNarrow", mayFail = true)
  public static BigDecimal limitDecimal(Call call, int row, BigDecimal value) {
    SqlType type = call.resultType();
    if (Decimals.integerDigits(value) <= Types.integerDigits(type)) {
      return value;
    }
    call.warn(ErrorCode.OUT_OF_RANGE_FOR_COLUMN, call.text(), row + 1);
    BigDecimal largest = Decimals.largest(type.precision(), type.scale());
    return value.signum() < 0 ? largest.negate() : largest;
  }

  public static long limitDecimalNarrow(Call call, long value) {
    Narrow.require(Decimals.fits(value, call.resultType().precision()));
    return value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static BigDecimal doubleToDecimal(double value) {
    return Doubles.toDecimal(value);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "stringToDecimalNarrow", mayFail = true)
  public static BigDecimal stringToDecimal(Call call, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    if (!number.found() || !number.complete()) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DECIMAL", Strings.excerpt(text));
    }
    return number.value();
  }

  public static long stringToDecimalNarrow(Call call, Slice text) {
    long plain = NumberParser.plainDecimal(text, call.resultType().workingScale());
    Narrow.require(plain != NumberParser.NOT_PLAIN);
    return plain;
  }

  /** Reads a string that is compared with an exact number: as a double would be, but exactly. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static BigDecimal stringToComparedDecimal(Call call, Slice text) {
    long plain = NumberParser.plainDecimal(text, 0);
    return plain != NumberParser.NOT_PLAIN ? BigDecimal.valueOf(plain) : readAsDouble(call, text);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static double integerToDouble(Call call, long value) {
    return Integers.toDouble(value, call.argumentType(0).unsigned());
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "decimalToDoubleNarrow")
  public static double decimalToDouble(BigDecimal value) {
    return Double.parseDouble(value.toString());
  }

  /** While both operands are exact as doubles, their quotient is correctly rounded. */
  public static double decimalToDoubleNarrow(Call call, long value) {
    Narrow.require(value > -(1L << 53) && value < 1L << 53);
    return (double) value / Narrow.powerOfTen(call.argumentType(0).workingScale());
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static double stringToDouble(Call call, Slice text) {
    double plain = NumberParser.plainDouble(text);
    if (!Double.isNaN(plain)) {
      return plain;
    }
    double value = decimalToDouble(readAsDouble(call, text));
    if (Double.isInfinite(value)) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DOUBLE", Strings.excerpt(text));
      return Math.copySign(Double.MAX_VALUE, value);
    }
    return value;
  }

  private static BigDecimal readAsDouble(Call call, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    if (!number.complete()) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DOUBLE", Strings.excerpt(text));
    }
    return number.value();
  }

  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static double relabelDouble(double value) {
    return value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static double doubleToFloat(Call call, double value) {
    return DoubleArithmetic.checked(call, (float) value);
  }
}
