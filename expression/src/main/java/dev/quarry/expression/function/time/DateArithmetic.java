package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DATE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.cast.TemporalCasts;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Intervals and differences. The last argument of each interval function names the unit. */
public final class DateArithmetic {
  static final SqlType FULL_DATETIME = SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);
  private static final SqlType WHOLE_DATETIME = SqlType.time(TypeKind.DATETIME, 0);

  private DateArithmetic() {}

  @Scalar(
      name = "datediff",
      args = {DATE, DATE},
      returns = Returns.INT,
      mayBeNull = true)
  public static long daysBetween(Call call, long later, long earlier) {
    if (!Dates.isComplete(later) || !Dates.isComplete(earlier)) {
      return call.nullLong();
    }
    return Dates.dayNumber(later) - Dates.dayNumber(earlier);
  }

  @Scalar(name = "interval", returns = Returns.GIVEN)
  public static long intervalOfCount(Call call, long amount) {
    return IntervalUnit.ofSetting(call, 1).interval(amount);
  }

  @Scalar(name = "interval", returns = Returns.GIVEN)
  public static long intervalOfSeconds(BigDecimal seconds) {
    long microseconds =
        Integers.nearest(SqlType.BIGINT, seconds.movePointRight(Times.MAX_FRACTION_DIGITS));
    return IntervalUnit.MICROSECOND.interval(microseconds);
  }

  @Scalar(name = "interval", returns = Returns.GIVEN, mayBeNull = true)
  public static long intervalOfText(Call call, String text) {
    Long interval = IntervalUnit.ofSetting(call, 1).interval(text);
    return interval == null ? call.nullLong() : interval;
  }

  @Scalar(name = "date_add", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long addToDate(Call call, long date, long interval) {
    return DateTimes.date(addToDateTime(call, DateTimes.pack(date, 0), interval));
  }

  @Scalar(name = "date_add", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long addToDateTime(Call call, long dateTime, long interval) {
    long moved = IntervalUnit.ofSetting(call, 2).add(dateTime, interval);
    return moved == Dates.INVALID ? overflow(call, "datetime") : moved;
  }

  @Scalar(name = "date_add", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long addToTime(Call call, long time, long interval) {
    return Math.abs(time + interval) > Times.MAX ? overflow(call, "time") : time + interval;
  }

  /** The result shows a time, and a fraction, only if it needs to. */
  @Scalar(name = "date_add", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice addToString(Call call, Slice text, long interval) {
    Parsed parsed = TemporalCasts.readOrWarn(call, text, FULL_DATETIME);
    if (parsed == null) {
      return null;
    }
    long moved = addToDateTime(call, parsed.value(), interval);
    if (call.takeNull()) {
      return null;
    }
    ByteBuilder result = call.buffer();
    if (parsed.hasTime() || IntervalUnit.ofSetting(call, 2).hasTime()) {
      boolean whole = Times.microsecond(DateTimes.time(moved)) == 0;
      ValueText.appendLong(moved, whole ? WHOLE_DATETIME : FULL_DATETIME, result);
    } else {
      ValueText.appendLong(DateTimes.date(moved), SqlType.DATE, result);
    }
    return result.slice();
  }

  private static long overflow(Call call, String kind) {
    call.warn(ErrorCode.DATETIME_OVERFLOW, kind);
    return call.nullLong();
  }
}
