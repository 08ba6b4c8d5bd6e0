package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.DECIMAL;
import static dev.quarry.expression.function.Argument.TIME;

import dev.quarry.expression.Call;
import dev.quarry.expression.Constant;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.cast.TemporalCasts;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Functions that make, add and subtract TIMEs. A result beyond their range is cut to it, with a
 * warning.
 */
public final class Durations {
  static final SqlType FULL_TIME = SqlType.time(TypeKind.TIME, Times.MAX_FRACTION_DIGITS);

  /** More hours than a TIME has, and few enough to compute with. */
  private static final long MANY_HOURS = 1_000_000;

  private Durations() {}

  @Scalar(name = "time", args = TIME, returns = Returns.TIME)
  public static long time(long time) {
    return time;
  }

  @Scalar(name = "time_to_sec", args = TIME, returns = Returns.BIGINT)
  public static long toSeconds(long time) {
    return time / Times.SECOND;
  }

  @Scalar(
      name = "sec_to_time",
      args = DECIMAL,
      returns = Returns.FINEST_TIME,
      narrow = "ofSecondsNarrow",
      mayFail = true)
  public static long ofSeconds(Call call, BigDecimal seconds) {
    return limited(call, microseconds(seconds));
  }

  public static long ofSecondsNarrow(Call call, long seconds) {
    long time =
        Narrow.rescale(seconds, Times.MAX_FRACTION_DIGITS - call.argumentType(0).workingScale());
    Narrow.require(Math.absExact(time) <= Times.MAX);
    return time;
  }

  static long microseconds(BigDecimal seconds) {
    return Integers.nearest(
        SqlType.BIGINT,
        seconds.movePointRight(Times.MAX_FRACTION_DIGITS).setScale(0, RoundingMode.HALF_UP));
  }

  @Scalar(
      name = "maketime",
      args = {COUNT, COUNT, DECIMAL},
      returns = Returns.FINEST_TIME,
      mayFail = true,
      mayBeNull = true)
  public static long make(Call call, long hours, long minutes, BigDecimal seconds) {
    if (minutes < 0
        || minutes > 59
        || seconds.signum() < 0
        || seconds.compareTo(BigDecimal.valueOf(60)) >= 0) {
      return call.nullLong();
    }
    long length =
        Times.of(
            Math.abs(Math.max(-MANY_HOURS, Math.min(MANY_HOURS, hours))),
            minutes,
            0,
            microseconds(seconds));
    return limited(call, hours < 0 ? -length : length);
  }

  private static long limited(Call call, long time) {
    if (time < -Times.MAX || time > Times.MAX) {
      call.warn(
          ErrorCode.TRUNCATED_WRONG_VALUE,
          "time",
          new Constant(Math.max(-Long.MAX_VALUE, time), FULL_TIME).toString().replace("'", ""));
    }
    return Math.max(-Times.MAX, Math.min(Times.MAX, time));
  }

  /** The second argument of ADDTIME, which is NULL if it has a date. */
  @Scalar(name = "time", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long ofText(Call call, Slice text) {
    return TemporalParser.hasDateAndTime(text)
        ? call.nullLong()
        : TemporalCasts.stringToTemporal(call, text);
  }

  @Scalar(name = "addtime", returns = Returns.GIVEN, mayFail = true)
  public static long addToTime(Call call, long time, long duration) {
    return limited(call, time + duration);
  }

  /** Unlike an interval, it takes a zero month or day for the one before the first. */
  @Scalar(name = "addtime", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long addToDateTime(Call call, long dateTime, long duration) {
    long date = DateTimes.date(dateTime);
    long day =
        Dates.isComplete(date) || Dates.year(date) == 0
            ? date
            : Dates.fromDayNumber(Dates.dayNumber(date));
    return DateArithmetic.addToDateTime(
        call, DateTimes.pack(day, DateTimes.time(dateTime)), duration);
  }

  /** The text says whether it is a TIME or a DATETIME, and the result is of the same kind. */
  @Scalar(name = "addtime", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice addToString(Call call, Slice text, long duration) {
    if (TemporalParser.hasDateAndTime(text)) {
      return DateArithmetic.addToString(call, text, duration);
    }
    Parsed parsed = TemporalCasts.readOrWarn(call, text, FULL_TIME);
    if (parsed == null) {
      return null;
    }
    long sum = limited(call, parsed.value() + duration);
    ByteBuilder out = call.buffer();
    ValueText.appendLong(
        sum, Times.microsecond(sum) == 0 ? SqlType.time(TypeKind.TIME, 0) : FULL_TIME, out);
    return out.slice();
  }

  /** Of two TIMEs, or of two DATETIMEs. */
  @Scalar(name = "timediff", returns = Returns.GIVEN, mayFail = true)
  public static long difference(Call call, long later, long earlier) {
    return limited(
        call,
        call.argumentType(0).kind() == TypeKind.TIME
            ? later - earlier
            : DateTimes.microsecondsBetween(earlier, later));
  }

  /** NULL unless both texts have a date, or neither has. */
  @Scalar(name = "timediff", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long differenceOfStrings(Call call, Slice later, Slice earlier) {
    boolean dated = TemporalParser.hasDateAndTime(later);
    SqlType type = dated ? DateArithmetic.FULL_DATETIME : FULL_TIME;
    Parsed end =
        dated == TemporalParser.hasDateAndTime(earlier)
            ? TemporalCasts.readOrWarn(call, later, type)
            : null;
    Parsed start = end == null ? null : TemporalCasts.readOrWarn(call, earlier, type);
    if (end == null || start == null) {
      return call.nullLong();
    }
    return limited(
        call,
        dated
            ? DateTimes.microsecondsBetween(start.value(), end.value())
            : end.value() - start.value());
  }
}
