package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DATE;
import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.TIME;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.TypeKind;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.WeekFields;

/** Functions that take dates and times apart. */
public final class DateParts {
  private DateParts() {}

  @Scalar(name = "year", args = DATE, returns = Returns.INT)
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

  /** The mode's second bit says that a week belongs wholly to one year, so none is week 0. */
  @Scalar(
      name = "week",
      args = {DATE, INTEGER},
      returns = Returns.INT,
      mayBeNull = true)
  public static long weekInMode(Call call, long date, long mode) {
    if (!Dates.isComplete(date)) {
      return call.nullLong();
    }
    WeekFields weeks = weeks(mode);
    return toLocalDate(date)
        .get((mode & 2) == 0 ? weeks.weekOfYear() : weeks.weekOfWeekBasedYear());
  }

  @Scalar(
      name = "yearweek",
      args = {DATE, INTEGER},
      returns = Returns.INT,
      mayBeNull = true)
  public static long yearAndWeek(Call call, long date, long mode) {
    return Dates.isComplete(date)
        ? yearOfWeek(date, mode) * 100L + weekInMode(call, date, mode | 2)
        : call.nullLong();
  }

  static int yearOfWeek(long date, long mode) {
    return toLocalDate(date).get(weeks(mode).weekBasedYear());
  }

  private static WeekFields weeks(long mode) {
    boolean fromMonday = (mode & 1) != 0;
    boolean firstWeekIsWhole = fromMonday == ((mode & 4) != 0);
    return WeekFields.of(
        fromMonday ? DayOfWeek.MONDAY : DayOfWeek.SUNDAY, firstWeekIsWhole ? 7 : 4);
  }

  private static LocalDate toLocalDate(long date) {
    return LocalDate.of(Dates.year(date), Dates.month(date), 1).plusDays(Dates.day(date) - 1L);
  }

  /** EXTRACT of one or more of the fields from DAY to MICROSECOND, from a TIME or a DATETIME. */
  @Scalar(name = "extract", returns = Returns.GIVEN)
  public static long extract(Call call, long value) {
    IntervalUnit unit = IntervalUnit.ofSetting(call, 1);
    if (call.argumentType(0).kind() == TypeKind.TIME) {
      return Long.signum(value) * unit.digitsOf(0, value);
    }
    return unit.digitsOf(Dates.day(DateTimes.date(value)), DateTimes.time(value));
  }
}
