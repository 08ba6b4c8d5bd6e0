package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DATE;
import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.TIME;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.cast.TemporalCasts;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.Times;

/** Functions that take dates and times apart. */
public final class DateParts {
  private DateParts() {}

  @Scalar(name = "year", args = DATE, returns = Returns.YEAR)
  public static long year(long date) {
    return Dates.year(date);
  }

  @Scalar(name = "quarter", args = DATE, returns = Returns.INT)
  public static long quarter(long date) {
    return (Dates.month(date) + 2L) / 3;
  }

  @Scalar(name = "month", args = DATE, returns = Returns.INT)
  public static long month(long date) {
    return Dates.month(date);
  }

  @Scalar(
      name = {"day", "dayofmonth"},
      args = DATE,
      returns = Returns.INT)
  public static long day(long date) {
    return Dates.day(date);
  }

  @Scalar(name = "hour", args = TIME, returns = Returns.INT)
  public static long hour(long time) {
    return Times.hour(time);
  }

  @Scalar(name = "minute", args = TIME, returns = Returns.INT)
  public static long minute(long time) {
    return Times.minute(time);
  }

  @Scalar(name = "second", args = TIME, returns = Returns.INT)
  public static long second(long time) {
    return Times.second(time);
  }

  @Scalar(name = "microsecond", args = TIME, returns = Returns.INT)
  public static long microsecond(long time) {
    return Times.microsecond(time);
  }

  @Scalar(name = "weekday", args = DATE, returns = Returns.INT, mayBeNull = true)
  public static long weekday(Call call, long date) {
    return Dates.isComplete(date) ? Dates.weekday(date) : call.nullLong();
  }

  @Scalar(name = "dayofweek", args = DATE, returns = Returns.INT, mayBeNull = true)
  public static long dayOfWeek(Call call, long date) {
    return (weekday(call, date) + 1) % 7 + 1;
  }

  @Scalar(name = "dayofyear", args = DATE, returns = Returns.INT, mayBeNull = true)
  public static long dayOfYear(Call call, long date) {
    return Dates.isComplete(date) ? Dates.dayOfYear(date) : call.nullLong();
  }

  @Scalar(
      name = "week",
      args = {DATE, INTEGER},
      returns = Returns.INT,
      mayBeNull = true)
  public static long weekInMode(Call call, long date, long mode) {
    return Dates.isComplete(date) ? Weeks.number(date, mode) : call.nullLong();
  }

  @Scalar(
      name = "yearweek",
      args = {DATE, INTEGER},
      returns = Returns.INT,
      mayBeNull = true)
  public static long yearAndWeek(Call call, long date, long mode) {
    return Dates.isComplete(date)
        ? Weeks.year(date, mode) * 100L + Weeks.number(date, mode | Weeks.WITHIN_ONE_YEAR)
        : call.nullLong();
  }

  /** EXTRACT of one or more of the fields from DAY to MICROSECOND, from a TIME or a DATETIME. */
  @Scalar(name = "extract", returns = Returns.GIVEN)
  public static long extract(Call call, long value) {
    return fields(call, value, call.argumentType(0).kind() != TypeKind.TIME);
  }

  /** The same from a text, which is a TIME unless it has both a date and a time. */
  @Scalar(name = "extract", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long extractFromText(Call call, Slice text) {
    boolean dated = TemporalParser.hasDateAndTime(text);
    TemporalParser.Parsed parsed =
        TemporalCasts.readOrWarn(
            call, text, dated ? DateArithmetic.FULL_DATETIME : Durations.FULL_TIME);
    return parsed == null ? call.nullLong() : fields(call, parsed.value(), dated);
  }

  private static long fields(Call call, long value, boolean dated) {
    IntervalUnit unit = IntervalUnit.ofSetting(call, 1);
    return dated
        ? unit.digitsOf(Dates.day(DateTimes.date(value)), DateTimes.time(value))
        : Long.signum(value) * unit.digitsOf(0, value);
  }
}
