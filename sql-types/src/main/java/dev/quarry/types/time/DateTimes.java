package dev.quarry.types.time;

import java.time.LocalDateTime;

/** Dates with a time of day, packed as {@code date << 37 | microsecond of the day}. */
public final class DateTimes {
  private static final int TIME_BITS = 37;

  private static final long EPOCH_DAY = Dates.dayNumber(Dates.pack(1970, 1, 1));

  private DateTimes() {}

  /** The whole seconds since 1970 began. */
  public static long epochSecond(long dateTime) {
    return (Dates.dayNumber(date(dateTime)) - EPOCH_DAY) * (Times.DAY / Times.SECOND)
        + time(dateTime) / Times.SECOND;
  }

  public static long pack(long date, long timeOfDay) {
    return date << TIME_BITS | timeOfDay;
  }

  public static long of(LocalDateTime moment) {
    return pack(Dates.of(moment.toLocalDate()), moment.toLocalTime().toNanoOfDay() / 1000);
  }

  public static long date(long dateTime) {
    return dateTime >> TIME_BITS;
  }

  public static long time(long dateTime) {
    return dateTime & ((1L << TIME_BITS) - 1);
  }

  /** {@link Dates#INVALID} when the result is out of range, or leaves an incomplete date. */
  public static long plusMicroseconds(long dateTime, long microseconds) {
    long time = time(dateTime) + microseconds % Times.DAY;
    long days = microseconds / Times.DAY + Math.floorDiv(time, Times.DAY);
    long date = date(dateTime);
    if (days != 0) {
      date =
          Dates.isComplete(date)
              ? Dates.fromDayNumber(Dates.dayNumber(date) + days)
              : Dates.INVALID;
    }
    return date == Dates.INVALID ? date : pack(date, Math.floorMod(time, Times.DAY));
  }

  public static long microsecondsBetween(long from, long to) {
    return (Dates.dayNumber(date(to)) - Dates.dayNumber(date(from))) * Times.DAY
        + time(to)
        - time(from);
  }

  /** Rounds to that many fraction digits; {@link Dates#INVALID} if that carries out of range. */
  public static long round(long dateTime, int fractionDigits) {
    long time = time(dateTime);
    return plusMicroseconds(dateTime, Times.round(time, fractionDigits) - time);
  }

  /** The whole seconds as the number YYYYMMDDHHMMSS. */
  public static long toNumber(long dateTime) {
    return Dates.toNumber(date(dateTime)) * 1_000_000 + Times.toNumber(time(dateTime));
  }
}
