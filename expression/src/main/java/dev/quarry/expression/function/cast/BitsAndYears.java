package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.Dates;
import java.math.RoundingMode;

/**
 * Conversions to BIT and YEAR. Those that assign take the column's name, as {@link Assignments} do.
 */
public final class BitsAndYears {
  private static final int FIRST_YEAR = 1901;
  private static final int LAST_YEAR = 2155;
  private static final int NO_YEAR = -1;

  private BitsAndYears() {}

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long integerToBit(Call call, int row, long bits) {
    return (bits & ~Integers.max(call.resultType())) == 0 ? bits : overflow(call, row);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long bytesToBit(Call call, int row, Slice bytes) {
    return NumberCasts.fitsLong(bytes)
        ? integerToBit(call, row, NumberCasts.bitsToInteger(bytes))
        : overflow(call, row);
  }

  private static long overflow(Call call, int row) {
    Assignments.warn(
        call,
        row,
        call.context().isStrict() ? ErrorCode.DATA_TOO_LONG : ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
    return Integers.max(call.resultType());
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long integerToYear(Call call, int row, long number) {
    long year = yearOf(number);
    if (year == NO_YEAR) {
      Assignments.warn(call, row, ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
    }
    return Math.max(0, year);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToYear(Call call, int row, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    if (!number.found()) {
      Assignments.warnOfValue(call, row, "integer", Strings.excerpt(text));
      return 0;
    }
    long year = integerToYear(call, row, spelledYear(number, text));
    if (!number.complete()) {
      Assignments.warn(call, row, ErrorCode.DATA_TRUNCATED);
    }
    return year;
  }

  /** CAST to YEAR. */
  @Scalar(name = "year", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long castInteger(Call call, long number) {
    long year = yearOf(number);
    if (year == NO_YEAR) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "YEAR", number);
      return call.nullLong();
    }
    return year;
  }

  @Scalar(name = "year", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long castString(Call call, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, true);
    if (!number.found() || !number.complete()) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "YEAR", Strings.excerpt(text));
    }
    return number.found() ? castInteger(call, spelledYear(number, text)) : call.nullLong();
  }

  /** Beside a YEAR column, a number of one or two digits stands for a year. */
  @Scalar(name = "year", returns = Returns.GIVEN)
  public static long comparedInteger(long number) {
    return number > 0 && number < 100 ? Dates.fullYear((int) number) : number;
  }

  @Scalar(name = "year", returns = Returns.GIVEN)
  public static long comparedString(Slice text) {
    return comparedInteger(spelledYear(NumberParser.prefix(text, false), text));
  }

  /** Only four zeros spell the year zero. */
  private static long spelledYear(NumberParser.Prefix number, Slice text) {
    long whole = Integers.nearest(SqlType.BIGINT, number.value().setScale(0, RoundingMode.HALF_UP));
    return whole == 0 && number.found() && text.length() != 4 ? Dates.fullYear(0) : whole;
  }

  private static long yearOf(long number) {
    long year = comparedInteger(number);
    return year == 0 || (year >= FIRST_YEAR && year <= LAST_YEAR) ? year : NO_YEAR;
  }
}
