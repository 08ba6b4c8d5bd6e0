package dev.quarry.expression.function.time;

import dev.quarry.types.time.Dates;

/**
 * Numbers weeks in MySQL's eight modes. A mode's first bit starts weeks on Monday. Its second says
 * that a week belongs wholly to one year, so that none is week 0. Its third, flipped by the first,
 * makes week 1 the first with four days in the year, and not the first whole one.
 */
final class Weeks {
  static final int WITHIN_ONE_YEAR = 2;

  private Weeks() {}

  static long number(long date, long mode) {
    int year = (mode & WITHIN_ONE_YEAR) == 0 ? Dates.year(date) : year(date, mode);
    return Math.floorDiv(Dates.dayNumber(date) - startOfFirst(year, mode), 7) + 1;
  }

  /** The year that a date's week belongs to. */
  static int year(long date, long mode) {
    int year = Dates.year(date);
    long day = Dates.dayNumber(date);
    if (Dates.month(date) == 1 && day < startOfFirst(year, mode)) {
      return year - 1;
    }
    return Dates.month(date) == 12 && day >= startOfFirst(year + 1, mode) ? year + 1 : year;
  }

  private static long startOfFirst(int year, long mode) {
    long newYear = year < 0 ? -364 : Dates.dayNumber(Dates.pack(year, 1, 1));
    boolean fromMonday = (mode & 1) != 0;
    boolean mustBeWhole = fromMonday == ((mode & 4) != 0);
    int daysBefore = Math.floorMod(newYear + (fromMonday ? 5 : 6), 7);
    return newYear - daysBefore + (daysBefore > (mustBeWhole ? 0 : 3) ? 7 : 0);
  }
}
