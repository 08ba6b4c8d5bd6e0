package dev.quarry.types.time;

import java.time.LocalDate;

/** Dates packed as {@code year << 9 | month << 5 | day}. */
public final class Dates {
  /** Returned in place of a date or time that does not exist. */
  public static final long INVALID = Long.MIN_VALUE;

  public static final int MAX_YEAR = 9999;

  private static final int DAYS_IN_400_YEARS = 146_097;

  /** The day number of 0000-03-01. MySQL's year 0 has no leap day. */
  private static final int FIRST_OF_MARCH = 60;

  private static final long MAX_DAY_NUMBER = dayNumber(pack(MAX_YEAR, 12, 31));

  private Dates() {}

  public static long pack(int year, int month, int day) {
    return (long) year << 9 | (long) month << 5 | day;
  }

  public static long of(LocalDate date) {
    return pack(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
  }

  /** The date, or {@link #INVALID} if there is no such day. A month or day of zero is allowed. */
  public static long checked(int year, int month, int day) {
    boolean valid =
        year <= MAX_YEAR && month <= 12 && day <= (month == 0 ? 31 : daysInMonth(year, month));
    return valid ? pack(year, month, day) : INVALID;
  }

  /** As {@link #checked}, but any month may have 31 days. */
  public static long loose(int year, int month, int day) {
    return year <= MAX_YEAR && month <= 12 && day <= 31 ? pack(year, month, day) : INVALID;
  }

  public static int year(long date) {
    return (int) (date >> 9);
  }

  public static int month(long date) {
    return (int) (date >> 5) & 15;
  }

  public static int day(long date) {
    return (int) date & 31;
  }

  /** Whether the day is not beyond the end of its month, as it may be under ALLOW_INVALID_DATES. */
  public static boolean fitsMonth(long date) {
    return day(date) <= 28 || month(date) == 0 || day(date) <= daysInMonth(year(date), month(date));
  }

  /** The year from 1970 to 2069 that two digits stand for. */
  public static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < 70 ? 2000 : 1900);
  }

  /** Whether neither month nor day is zero, which calendar arithmetic needs. */
  public static boolean isComplete(long date) {
    return month(date) != 0 && day(date) != 0;
  }

  public static boolean isLeapYear(int year) {
    return year % 4 == 0 && (year % 100 != 0 || (year % 400 == 0 && year != 0));
  }

  public static int daysInMonth(int year, int month) {
    if (month == 2) {
      return isLeapYear(year) ? 29 : 28;
    }
    return 30 + ((month + month / 8) & 1);
  }

  /** The number that TO_DAYS gives: 0000-01-01 is day 1. */
  public static long dayNumber(long date) {
    int month = month(date);
    if (year(date) == 0 && month <= 2) {
      return (month - 1) * 31L + day(date);
    }
    // In a year that starts in March the leap day comes last, and month lengths follow a line.
    int year = month <= 2 ? year(date) - 1 : year(date);
    int dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day(date) - 1;
    return year * 365L + year / 4 - year / 100 + year / 400 + dayOfYear + FIRST_OF_MARCH;
  }

  /** The inverse of {@link #dayNumber}; {@link #INVALID} outside the years 0 to 9999. */
  public static long fromDayNumber(long dayNumber) {
    if (dayNumber < 1 || dayNumber > MAX_DAY_NUMBER) {
      return INVALID;
    }
    int days = (int) dayNumber - FIRST_OF_MARCH;
    if (days < 0) {
      return dayNumber <= 31 ? pack(0, 1, (int) dayNumber) : pack(0, 2, (int) dayNumber - 31);
    }
    int dayOfEra = days % DAYS_IN_400_YEARS;
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int dayOfYear = dayOfEra - (yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100);
    int monthFromMarch = (5 * dayOfYear + 2) / 153;
    int month = (monthFromMarch + 2) % 12 + 1;
    int year = days / DAYS_IN_400_YEARS * 400 + yearOfEra + (month <= 2 ? 1 : 0);
    return pack(year, month, dayOfYear - (153 * monthFromMarch + 2) / 5 + 1);
  }

  /** Monday is 0. */
  public static int weekday(long date) {
    return (int) ((dayNumber(date) + 5) % 7);
  }

  public static int dayOfYear(long date) {
    return (int) (dayNumber(date) - dayNumber(pack(year(date), 1, 1))) + 1;
  }

  /** Moves to the last day of a month that is too short. {@link #INVALID} when out of range. */
  public static long plusMonths(long date, long months) {
    long total = year(date) * 12L + month(date) - 1 + months;
    if (total < 0 || total / 12 > MAX_YEAR) {
      return INVALID;
    }
    int year = (int) (total / 12);
    int month = (int) (total % 12) + 1;
    return pack(year, month, Math.min(day(date), daysInMonth(year, month)));
  }

  /** The date as the number YYYYMMDD. */
  public static long toNumber(long date) {
    return year(date) * 10_000L + month(date) * 100L + day(date);
  }
}
