package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.number.IntegerArithmetic;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.expression.function.number.Rounding;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.expression.function.text.Substrings;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Doubles;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Conversions of values that are stored in a column, whose name is each call's second argument. A
 * value that the column cannot hold fails a strict statement, and is otherwise adjusted.
 */
public final class Assignments {

  private Assignments() {}

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long integerToInteger(Call call, int row, long value) {
    if (Integers.holds(call.resultType(), value)
        && (value >= 0 || !call.argumentType(0).unsigned())) {
      return value;
    }
    return decimalToInteger(call, row, IntegerArithmetic.exact(call, 0, value));
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "decimalToIntegerNarrow", mayFail = true)
  public static long decimalToInteger(Call call, int row, BigDecimal value) {
    BigDecimal whole = value.setScale(0, RoundingMode.HALF_UP);
    if (!Integers.holds(call.resultType(), whole)) {
      warn(call, row, ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
    }
    return Integers.nearest(call.resultType(), whole);
  }

  public static long decimalToIntegerNarrow(Call call, long value) {
    long whole = NumberCasts.decimalToIntegerNarrow(call, value);
    Narrow.require(Integers.holds(call.resultType(), whole));
    return whole;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long doubleToInteger(Call call, int row, double value) {
    return decimalToInteger(call, row, new BigDecimal(Math.rint(value)));
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToInteger(Call call, int row, Slice text) {
    long plain = NumberParser.plainDecimal(text, 0);
    if (plain != NumberParser.NOT_PLAIN && Integers.holds(call.resultType(), plain)) {
      return plain;
    }
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    long value = decimalToInteger(call, row, number.value());
    if (!number.found()) {
      warnOfValue(call, row, "integer", Strings.excerpt(text));
    } else if (!number.complete()) {
      warn(call, row, ErrorCode.DATA_TRUNCATED);
    }
    return value;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "decimalToDecimalNarrow", mayFail = true)
  public static BigDecimal decimalToDecimal(Call call, int row, BigDecimal value) {
    SqlType type = call.resultType();
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    boolean negative = value.signum() < 0;
    if (negative && type.unsigned()) {
      warn(call, row, ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
      return BigDecimal.ZERO;
    }
    if (Decimals.integerDigits(rounded) > Types.integerDigits(type)) {
      warn(call, row, ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
      BigDecimal largest = Decimals.largest(type.precision(), type.scale());
      return negative ? largest.negate() : largest;
    }
    if (rounded.compareTo(value) != 0) {
      noteTruncation(call, row);
    }
    return rounded;
  }

  public static long decimalToDecimalNarrow(Call call, long value) {
    int moreDigits = call.resultType().scale() - call.argumentType(0).workingScale();
    Narrow.require(moreDigits >= 0 || value % Narrow.powerOfTen(-moreDigits) == 0);
    return requireFit(call, Narrow.rescale(value, moreDigits));
  }

  private static long requireFit(Call call, long unscaled) {
    SqlType type = call.resultType();
    Narrow.require(
        Decimals.fits(unscaled, type.precision()) && (unscaled >= 0 || !type.unsigned()));
    return unscaled;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static BigDecimal doubleToDecimal(Call call, int row, double value) {
    return decimalToDecimal(call, row, Doubles.toDecimal(value));
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, narrow = "stringToDecimalNarrow", mayFail = true)
  public static BigDecimal stringToDecimal(Call call, int row, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    if (!number.found() || !number.complete()) {
      warnOfValue(call, row, "decimal", Strings.excerpt(text));
    }
    return decimalToDecimal(call, row, number.value());
  }

  public static long stringToDecimalNarrow(Call call, Slice text) {
    return requireFit(call, NumberCasts.stringToDecimalNarrow(call, text));
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static double doubleToDouble(Call call, int row, double value) {
    SqlType type = call.resultType();
    boolean isFloat = type.kind() == TypeKind.FLOAT;
    double largest = isFloat ? Float.MAX_VALUE : Double.MAX_VALUE;
    double rounded = value;
    if (type.scale() != SqlType.ANY_SCALE) {
      rounded = Rounding.toDigits(value, type.scale(), false);
      largest =
          Math.min(largest, Math.pow(10, Types.integerDigits(type)) - Math.pow(10, -type.scale()));
    }
    double smallest = type.unsigned() ? 0 : -largest;
    if (rounded < smallest || rounded > largest) {
      warn(call, row, ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
      rounded = rounded < smallest ? smallest : largest;
    }
    return isFloat ? (float) rounded : rounded;
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static double stringToDouble(Call call, int row, Slice text) {
    double value = NumberParser.plainDouble(text);
    if (Double.isNaN(value)) {
      NumberParser.Prefix number = NumberParser.prefix(text, false);
      if (!number.found() || !number.complete()) {
        warn(call, row, ErrorCode.DATA_TRUNCATED);
      }
      value = NumberCasts.decimalToDouble(number.value());
    }
    return doubleToDouble(call, row, value);
  }

  /** A CHAR is stored without its trailing spaces, and a BINARY with its padding. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static Slice stringToString(Call call, int row, Slice given) {
    SqlType type = call.resultType();
    Slice text = given;
    if (!Ascii.isAscii(given.data(), given.start(), given.end()) || Strings.changesWidth(call)) {
      text = Strings.recode(call, given);
      if (Strings.recoder(call).wasLossy()) {
        warnOfValue(call, row, "string", Strings.recoder(call).faultEscaped(given));
      }
    }
    // The limit of a TEXT counts bytes, and a character may take more of them than it does here.
    if ((long) text.length()
            * (type.kind() == TypeKind.TEXT ? type.collation().characterSet().growth() : 1)
        > type.length()) {
      cutToLength(call, row, text);
    }
    if (type.kind() != TypeKind.CHAR) {
      return text;
    }
    return Strings.isBinary(type)
        ? Strings.padWithZeros(call, text)
        : Substrings.trimTrailingSpaces(text);
  }

  private static void cutToLength(Call call, int row, Slice text) {
    SqlType type = call.resultType();
    byte[] data = text.data();
    int end;
    CharacterSet set = type.collation().characterSet();
    if (type.kind() == TypeKind.TEXT && !set.isHeldAsIs()) {
      Slice bytes = new Recoder().convert(text, set, CharacterSet.BINARY);
      Slice kept =
          new Slice()
              .set(
                  bytes.data(),
                  bytes.start(),
                  bytes.start()
                      + (int)
                          Math.min(bytes.length(), type.length() - type.length() % set.minBytes()));
      end = text.start() + new Recoder().convert(kept, CharacterSet.BINARY, set).length();
    } else if (type.kind() == TypeKind.TEXT) {
      end = text.start() + (int) type.length();
      while (!Strings.isBinary(type) && Utf8.isContinuation(data[end])) {
        end--;
      }
    } else {
      end = Strings.skip(type, text, text.start(), type.length());
    }
    if (Strings.isBinary(type) || Ascii.trimmedEnd(data, end, text.end()) > end) {
      warn(
          call,
          row,
          call.context().isStrict() ? ErrorCode.DATA_TOO_LONG : ErrorCode.DATA_TRUNCATED);
    } else if (end < text.end() && type.kind() != TypeKind.CHAR) {
      noteTruncation(call, row);
    }
    text.set(data, text.start(), end);
  }

  static void warn(Call call, int row, ErrorCode code) {
    call.warn(code, call.setting(1), rowNumber(call, row));
  }

  static void warnOfValue(Call call, int row, String kind, String value) {
    call.warn(ErrorCode.WRONG_VALUE_FOR_COLUMN, kind, value, call.setting(1), rowNumber(call, row));
  }

  private static void noteTruncation(Call call, int row) {
    call.context()
        .report(
            Warning.Level.NOTE, ErrorCode.DATA_TRUNCATED, call.setting(1), rowNumber(call, row));
  }

  static long rowNumber(Call call, int row) {
    return call.context().rowsBefore() + row + 1;
  }
}
