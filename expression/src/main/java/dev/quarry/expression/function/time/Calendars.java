package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.DATE;
import static dev.quarry.expression.function.Argument.DATETIME;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;

/** Functions that count days and months, or make dates from such counts. */
public final class Calendars {
  private static final int FIRST_DAY_OF_YEAR_1 = 366;

  /** From this count on FROM_DAYS gives the zero date again, and not NULL. */
  private static final int BEYOND_ALL_DAYS = 3_652_500;

  private Calendars() {}

  @Scalar(name = "to_days", args = DATE, returns = Returns.INT, mayBeNull = true)
  public static long toDays(Call call, long date) {
    return Dates.isComplete(date) ? Dates.dayNumber(date) : call.nullLong();
  }

  @Scalar(name = "to_seconds", args = DATETIME, returns = Returns.BIGINT, mayBeNull = true)
  public static long toSeconds(Call call, long dateTime) {
    return (toDays(call, DateTimes.date(dateTime)) * Times.DAY + DateTimes.time(dateTime))
        / Times.SECOND;
  }

  @Scalar(name = "from_days", args = COUNT, returns = Returns.DATE, mayBeNull = true)
  public static long fromDays(Call call, long days) {
    return days < FIRST_DAY_OF_YEAR_1 || days >= BEYOND_ALL_DAYS
        ? 0
        : orNull(call, Dates.fromDayNumber(days));
  }

  @Scalar(name = "last_day", args = DATE, returns = Returns.DATE, mayBeNull = true)
  public static long lastDay(Call call, long date) {
    int year = Dates.year(date);
    int month = Dates.month(date);
    return month == 0 ? call.nullLong() : Dates.pack(year, month, Dates.daysInMonth(year, month));
  }

  @Scalar(
      name = "makedate",
      args = {COUNT, COUNT},
      returns = Returns.DATE,
      mayBeNull = true)
  public static long makeDate(Call call, long year, long day) {
    if (year < 0 || year > Dates.MAX_YEAR || day < 1 || day > Integer.MAX_VALUE) {
      return call.nullLong();
    }
    long newYear = Dates.pack(year < 100 ? Dates.fullYear((int) year) : (int) year, 1, 1);
    return orNull(call, Dates.fromDayNumber(Dates.dayNumber(newYear) + day - 1));
  }

  private static long orNull(Call call, long date) {
    return date == Dates.INVALID ? call.nullLong() : date;
  }

  @Scalar(
      name = "period_add",
      args = {COUNT, COUNT},
      returns = Returns.BIGINT,
      mayFail = true)
  public static long addToPeriod(Call call, long period, long months) {
    long total = monthsOf(call, period) + months;
    return total / 12 * 100 + total % 12 + 1;
  }

  @Scalar(
      name = "period_diff",
      args = {COUNT, COUNT},
      returns = Returns.BIGINT,
      mayFail = true)
  public static long periodsBetween(Call call, long later, long earlier) {
    return monthsOf(call, later) - monthsOf(call, earlier);
  }

  /** A period is YYMM or YYYYMM. */
  private static long monthsOf(Call call, long period) {
    if (period % 100 < 1 || period % 100 > 12) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, call.expression().function().name());
    }
    long year = period / 100;
    return (year < 100 ? Dates.fullYear((int) year) : year) * 12 + period % 100 - 1;
  }

  @Scalar(
      name = "timestampdiff",
      args = {TEXT, DATETIME, DATETIME},
      returns = Returns.BIGINT,
      mayBeNull = true)
  public static long unitsBetween(Call call, Slice unit, long from, long to) {
    boolean complete =
        Dates.isComplete(DateTimes.date(from)) && Dates.isComplete(DateTimes.date(to));
    return complete ? IntervalUnit.ofSetting(call, 0).between(from, to) : call.nullLong();
  }
}
