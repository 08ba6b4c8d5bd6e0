package dev.quarry.expression.function.time;

import dev.quarry.expression.Call;
import dev.quarry.types.SqlType;
import dev.quarry.types.number.Integers;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The units of INTERVAL and EXTRACT. An interval is held as one long: months for the units of the
 * calendar, microseconds for the others.
 */
@SuppressWarnings("ImmutableEnumChecker") // the array is never changed
public enum IntervalUnit {
  YEAR(true, 12),
  QUARTER(true, 3),
  MONTH(true, 1),
  YEAR_MONTH(true, 12, 1),
  WEEK(false, 7 * Times.DAY),
  DAY(false, Times.DAY),
  HOUR(false, Times.HOUR),
  MINUTE(false, Times.MINUTE),
  SECOND(false, Times.SECOND),
  MICROSECOND(false, 1),
  DAY_HOUR(false, Times.DAY, Times.HOUR),
  DAY_MINUTE(false, Times.DAY, Times.HOUR, Times.MINUTE),
  DAY_SECOND(false, Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND),
  DAY_MICROSECOND(false, Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND, 1),
  HOUR_MINUTE(false, Times.HOUR, Times.MINUTE),
  HOUR_SECOND(false, Times.HOUR, Times.MINUTE, Times.SECOND),
  HOUR_MICROSECOND(false, Times.HOUR, Times.MINUTE, Times.SECOND, 1),
  MINUTE_SECOND(false, Times.MINUTE, Times.SECOND),
  MINUTE_MICROSECOND(false, Times.MINUTE, Times.SECOND, 1),
  SECOND_MICROSECOND(false, Times.SECOND, 1);

  /** Longer than any two dates are apart, in months or microseconds, and safe to add to. */
  private static final long TOO_LONG = 1L << 60;

  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private final boolean inMonths;

  /** The size of each field. */
  private final long[] fields;

  IntervalUnit(boolean inMonths, long... fields) {
    this.inMonths = inMonths;
    this.fields = fields;
  }

  /** The unit that a constant argument names. */
  static IntervalUnit ofSetting(Call call, int index) {
    if (call.state() instanceof IntervalUnit known) {
      return known;
    }
    IntervalUnit unit = valueOf(call.setting(index));
    call.setState(unit);
    return unit;
  }

  public boolean isCompound() {
    return fields.length > 1;
  }

  /** Whether it has a field of days or longer. */
  public boolean hasDate() {
    return inMonths || fields[0] >= Times.DAY;
  }

  /** Whether it has a field shorter than a day. */
  public boolean hasTime() {
    return !inMonths && fields[fields.length - 1] < Times.DAY;
  }

  public boolean hasMicroseconds() {
    return !inMonths && fields[fields.length - 1] == 1;
  }

  /** An amount of a unit with one field. */
  long interval(long amount) {
    return scale(amount, fields[0]);
  }

  /** Reads numbers with anything between them, which fill the last fields. Null if too many. */
  @Nullable Long interval(String text) {
    List<String> numbers =
        DIGITS
            .matcher(text)
            .results()
            .limit(fields.length + 1L)
            .map(found -> found.group())
            .toList();
    if (numbers.size() > fields.length) {
      return null;
    }
    long total = 0;
    for (int i = 0; i < numbers.size(); i++) {
      long size = fields[fields.length - numbers.size() + i];
      String digits = numbers.get(i);
      if (size == 1 && !inMonths) {
        digits += "0".repeat(Math.max(0, Times.MAX_FRACTION_DIGITS - digits.length()));
      }
      total +=
          scale(
              Integers.nearest(SqlType.BIGINT, NumberParser.prefix(Slice.of(digits), true).value()),
              size);
    }
    total = Math.min(total, TOO_LONG);
    return text.stripLeading().startsWith("-") ? -total : total;
  }

  private static long scale(long amount, long size) {
    long limit = TOO_LONG / size;
    return Math.max(-limit, Math.min(limit, amount)) * size;
  }

  /** A packed DATETIME moved by an interval, or {@link Dates#INVALID}. */
  long add(long dateTime, long interval) {
    long date = DateTimes.date(dateTime);
    if (!Dates.isComplete(date)) {
      return Dates.INVALID;
    }
    if (!inMonths) {
      return DateTimes.plusMicroseconds(dateTime, interval);
    }
    long moved = Dates.plusMonths(date, interval);
    return moved == Dates.INVALID ? moved : DateTimes.pack(moved, DateTimes.time(dateTime));
  }

  /** The whole units, of one field, from one packed DATETIME to another. */
  long between(long from, long to) {
    if (!inMonths) {
      return DateTimes.microsecondsBetween(from, to) / fields[0];
    }
    if (from > to) {
      return -between(to, from);
    }
    long start = DateTimes.date(from);
    long end = DateTimes.date(to);
    long months =
        (Dates.year(end) - Dates.year(start)) * 12L + Dates.month(end) - Dates.month(start);
    boolean lastIsPartial =
        DateTimes.pack(Dates.day(end), DateTimes.time(to))
            < DateTimes.pack(Dates.day(start), DateTimes.time(from));
    return (lastIsPartial ? months - 1 : months) / fields[0];
  }

  /** The digits of this unit's fields, written one after the other. */
  long digitsOf(int day, long time) {
    long digits = 0;
    for (long size : fields) {
      if (size == 1) {
        digits = digits * Times.SECOND + Times.microsecond(time);
      } else if (size == Times.DAY) {
        digits = day;
      } else {
        digits =
            digits * 100 + (size == Times.HOUR ? Times.hour(time) : Math.abs(time) / size % 60);
      }
    }
    return digits;
  }
}
