package dev.quarry.types.time;

import dev.quarry.types.number.Decimals;

/** Durations and times of day, as signed microseconds. The parts are those of the magnitude. */
public final class Times {
  public static final int MAX_FRACTION_DIGITS = 6;
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** The largest TIME. */
  public static final long MAX = of(838, 59, 59, 0);

  private Times() {}

  public static long of(long hours, long minutes, long seconds, long microseconds) {
    return hours * HOUR + minutes * MINUTE + seconds * SECOND + microseconds;
  }

  public static int hour(long time) {
    return (int) (Math.abs(time) / HOUR);
  }

  public static int minute(long time) {
    return (int) (Math.abs(time) / MINUTE % 60);
  }

  public static int second(long time) {
    return (int) (Math.abs(time) / SECOND % 60);
  }

  public static int microsecond(long time) {
    return (int) (Math.abs(time) % SECOND);
  }

  /** Rounds half away from zero to that many fraction digits. */
  public static long round(long time, int fractionDigits) {
    long unit = Decimals.powerOfTen(MAX_FRACTION_DIGITS - fractionDigits);
    return Decimals.divideRounded(time, unit) * unit;
  }

  /** The whole seconds as the signed number HHMMSS. */
  public static long toNumber(long time) {
    return Long.signum(time) * (hour(time) * 10_000L + minute(time) * 100L + second(time));
  }
}
