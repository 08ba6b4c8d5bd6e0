package dev.quarry.expression.function;

import dev.quarry.expression.Call;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Conversions to dates and times. What is not a real day becomes NULL, with a warning. */
public final class TemporalCasts {
  private TemporalCasts() {}

  /** Between all temporal types, except from TIME to one with a date. */
  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long convert(Call call, long value) {
    SqlType target = call.resultType();
    return switch (call.argumentType(0).kind()) {
      case DATE -> target.kind() == TypeKind.TIME ? 0 : DateTimes.pack(value, 0);
      case TIME -> Times.round(value, target.scale());
      default -> {
        long converted =
            fit(target.kind() == TypeKind.TIME ? DateTimes.time(value) : value, target);
        // Rounding up would leave the year 9999.
        yield converted != Dates.INVALID ? converted : value - DateTimes.time(value) % Times.SECOND;
      }
    };
  }

  /** A TIME counts from the start of the current day. */
  @Scalar(name = "cast", returns = Returns.GIVEN, readsContext = true)
  public static long timeToDate(Call call, long time) {
    long today = DateTimes.pack(Clock.today(call), 0);
    return fit(DateTimes.plusMicroseconds(today, time), call.resultType());
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long stringToTemporal(Call call, Slice text) {
    long plain = plain(text, call.resultType());
    return plain != Dates.INVALID ? plain : orNull(call, parse(text, call.resultType()), text);
  }

  /** Reads a string that is compared with a date or a time. One that is neither counts as zero. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToComparedTemporal(Call call, Slice text) {
    long value = stringToTemporal(call, text);
    return call.takeNull() ? 0 : value;
  }

  /** Reads the constant operand of a comparison with a date. MySQL refuses one that is no date. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long stringToRequiredDateTime(Call call, Slice text) {
    long plain = TemporalParser.plainDateTime(text);
    if (plain != Dates.INVALID) {
      return plain;
    }
    Parsed parsed = parse(text, call.resultType());
    if (parsed == null) {
      throw new SqlException(ErrorCode.WRONG_VALUE, call.setting(1), Strings.excerpt(text));
    }
    return orNull(call, parsed, text);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long numberToTemporal(Call call, BigDecimal number) {
    return orNull(call, parse(number, call.resultType()), textOf(number));
  }

  private static long orNull(Call call, @Nullable Parsed parsed, Slice text) {
    boolean isTime = call.resultType().kind() == TypeKind.TIME;
    if (parsed == null && !isTime) {
      call.warn(ErrorCode.WRONG_TEMPORAL_VALUE, "datetime", Strings.excerpt(text));
    } else if (parsed == null || parsed.truncated()) {
      String kind = isTime ? "time" : parsed != null && parsed.hasTime() ? "datetime" : "date";
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, kind, Strings.excerpt(text));
    }
    return parsed == null ? call.nullLong() : parsed.value();
  }

  /** The fast path: a value of the target type, or {@link Dates#INVALID} to go the long way. */
  static long plain(Slice text, SqlType target) {
    long value =
        target.kind() == TypeKind.TIME ? Dates.INVALID : TemporalParser.plainDateTime(text);
    return value != Dates.INVALID && target.kind() == TypeKind.DATE ? DateTimes.date(value) : value;
  }

  /** A text as a value of the target type, or null. */
  static @Nullable Parsed parse(Slice text, SqlType target) {
    boolean isTime = target.kind() == TypeKind.TIME;
    return fit(isTime ? TemporalParser.time(text) : TemporalParser.dateTime(text), target);
  }

  /** A number as a value of the target type, or null. */
  static @Nullable Parsed parse(BigDecimal number, SqlType target) {
    if (target.kind() == TypeKind.TIME) {
      return parseTime(number, target);
    }
    BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
    long value = TemporalParser.dateTimeOfNumber(Integers.nearest(SqlType.BIGINT, whole));
    boolean hasTime = whole.precision() > "YYYYMMDD".length();
    if (value != Dates.INVALID && hasTime) {
      BigDecimal fraction =
          number.subtract(whole).setScale(Times.MAX_FRACTION_DIGITS, RoundingMode.HALF_UP);
      value = DateTimes.plusMicroseconds(value, fraction.unscaledValue().longValue());
    }
    return value == Dates.INVALID ? null : fit(new Parsed(value, hasTime, 0, false), target);
  }

  /** HHMMSS, or the time of day of a number that spells a whole DATETIME. */
  private static @Nullable Parsed parseTime(BigDecimal number, SqlType target) {
    if (Decimals.integerDigits(number) < "YMMDDhhmmss".length()) {
      Parsed parsed = parse(textOf(number), target);
      return parsed == null || parsed.truncated() ? null : parsed;
    }
    Parsed whole = parse(number, SqlType.time(TypeKind.DATETIME, target.scale()));
    return whole == null ? null : new Parsed(DateTimes.time(whole.value()), true, 0, false);
  }

  static Slice textOf(BigDecimal number) {
    return Slice.of(number.stripTrailingZeros().toPlainString());
  }

  private static @Nullable Parsed fit(@Nullable Parsed parsed, SqlType target) {
    if (parsed == null
        || (target.kind() != TypeKind.TIME && !Dates.isComplete(DateTimes.date(parsed.value())))) {
      return null;
    }
    long value = fit(parsed.value(), target);
    return value == Dates.INVALID
        ? null
        : new Parsed(value, parsed.hasTime(), parsed.fractionDigits(), parsed.truncated());
  }

  /** Cuts a DATETIME, or for the target TIME a TIME, down to what the target holds. */
  private static long fit(long value, SqlType target) {
    return switch (target.kind()) {
      case DATE -> DateTimes.date(value);
      case TIME -> Times.round(value, target.scale());
      default -> DateTimes.round(value, target.scale());
    };
  }
}
