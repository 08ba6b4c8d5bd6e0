package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DIGITS;
import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Times;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.locks.LockSupport;

/** Functions of the present time, which stands still for the length of a statement. */
public final class Clock {
  private static final long CANCELLATION_CHECK_NANOS = 10_000_000;

  private Clock() {}

  @Scalar(
      name = {"now", "current_timestamp", "localtime", "localtimestamp"},
      returns = Returns.DATETIME,
      readsContext = true)
  public static long now(Call call) {
    return nowWithFraction(call, 0);
  }

  @Scalar(
      name = {"now", "current_timestamp", "localtime", "localtimestamp"},
      args = DIGITS,
      returns = Returns.DATETIME,
      readsContext = true)
  public static long nowWithFraction(Call call, long digits) {
    return reading(call.context().now(), call.context().timeZone(), digits);
  }

  @Scalar(name = "utc_timestamp", returns = Returns.DATETIME, readsContext = true)
  public static long utc(Call call) {
    return utcWithFraction(call, 0);
  }

  @Scalar(name = "utc_timestamp", args = DIGITS, returns = Returns.DATETIME, readsContext = true)
  public static long utcWithFraction(Call call, long digits) {
    return reading(call.context().now(), ZoneOffset.UTC, digits);
  }

  @Scalar(name = "utc_date", returns = Returns.DATE, readsContext = true)
  public static long utcDate(Call call) {
    return DateTimes.date(utc(call));
  }

  @Scalar(name = "utc_time", returns = Returns.TIME, readsContext = true)
  public static long utcTime(Call call) {
    return DateTimes.time(utc(call));
  }

  @Scalar(name = "utc_time", args = DIGITS, returns = Returns.TIME, readsContext = true)
  public static long utcTimeWithFraction(Call call, long digits) {
    return DateTimes.time(utcWithFraction(call, digits));
  }

  @Scalar(name = "sysdate", returns = Returns.DATETIME, isVolatile = true)
  public static long running(Call call) {
    return runningWithFraction(call, 0);
  }

  /** The one clock that moves during a statement. */
  @Scalar(name = "sysdate", args = DIGITS, returns = Returns.DATETIME, isVolatile = true)
  public static long runningWithFraction(Call call, long digits) {
    return reading(Instant.now(), call.context().timeZone(), digits);
  }

  private static long reading(Instant moment, ZoneId zone, long digits) {
    long now = DateTimes.of(LocalDateTime.ofInstant(moment, zone));
    return now
        - DateTimes.time(now) % Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - (int) digits);
  }

  @Scalar(
      name = {"curdate", "current_date"},
      returns = Returns.DATE,
      readsContext = true)
  public static long today(Call call) {
    return DateTimes.date(now(call));
  }

  @Scalar(
      name = {"curtime", "current_time"},
      returns = Returns.TIME,
      readsContext = true)
  public static long timeOfDay(Call call) {
    return DateTimes.time(now(call));
  }

  @Scalar(
      name = {"curtime", "current_time"},
      args = DIGITS,
      returns = Returns.TIME,
      readsContext = true)
  public static long timeOfDayWithFraction(Call call, long digits) {
    return DateTimes.time(nowWithFraction(call, digits));
  }

  /** Returns 1 if the statement was cancelled meanwhile. */
  @Scalar(
      name = "sleep",
      args = DOUBLE,
      returns = Returns.BIGINT,
      mayFail = true,
      isVolatile = true)
  public static boolean sleep(Call call, double seconds) {
    if (seconds < 0) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "sleep.");
    }
    call.context().requireBlocking();
    long start = System.nanoTime();
    long nanos = (long) (seconds * 1e9);
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      if (call.context().isCancelled()) {
        return true;
      }
      LockSupport.parkNanos(Math.min(left, CANCELLATION_CHECK_NANOS));
    }
    return false;
  }
}
