package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.expression.function.time.Clock;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.TimeZones;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Conversions to dates and times. What is no date becomes NULL, with a warning. */
public final class TemporalCasts {
  private TemporalCasts() {}

  /** Between DATE, DATETIME and TIME, except from TIME to one with a date. */
  @Scalar(name = "cast", returns = Returns.GIVEN)
  public static long convert(Call call, long value) {
    SqlType target = call.resultType();
    return switch (call.argumentType(0).kind()) {
      case DATE -> target.kind() == TypeKind.TIME ? 0 : DateTimes.pack(value, 0);
      case TIME -> TemporalReader.fit(call, value, target);
      default -> {
        long converted =
            TemporalReader.fit(
                call, target.kind() == TypeKind.TIME ? DateTimes.time(value) : value, target);
        // Rounding up would leave the year 9999.
        yield converted != Dates.INVALID ? converted : value - DateTimes.time(value) % Times.SECOND;
      }
    };
  }

  /**
   * From TIMESTAMP to DATETIME. It is not named a cast, since it does not keep the order of values.
   */
  @Scalar(name = "local_time", returns = Returns.GIVEN, readsContext = true)
  public static long toLocal(Call call, long utc) {
    return TimeZones.toLocal(utc, call.context().timeZone());
  }

  /** From DATETIME to TIMESTAMP, without a check of its range. */
  @Scalar(name = "utc", returns = Returns.GIVEN, readsContext = true)
  public static long toUtc(Call call, long local) {
    return TimeZones.toUtc(local, call.context().timeZone());
  }

  /** A TIME counts from the start of the current day. */
  @Scalar(name = "cast", returns = Returns.GIVEN, readsContext = true)
  public static long timeToDate(Call call, long time) {
    long today = DateTimes.pack(Clock.today(call), 0);
    return TemporalReader.fit(call, DateTimes.plusMicroseconds(today, time), call.resultType());
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long stringToTemporal(Call call, Slice text) {
    long plain = TemporalReader.plain(text, call.resultType());
    return plain != Dates.INVALID
        ? plain
        : orNull(call, TemporalReader.read(call, text, call.resultType()), text);
  }

  /** CAST, unlike an implicit conversion, minds NO_ZERO_IN_DATE. */
  @Scalar(name = "checked", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long checkDate(Call call, long value) {
    return TemporalReader.isAllowed(call, value, call.resultType())
        ? value
        : orNull(call, null, StringCasts.longToString(call, value));
  }

  /** The same for a literal, which is then an error. */
  @Scalar(name = "checked", returns = Returns.GIVEN, mayFail = true)
  public static long checkLiteral(Call call, long value) {
    if (!TemporalReader.isAllowed(call, value, call.resultType())) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE, call.resultType().kind(), StringCasts.longToString(call, value));
    }
    return value;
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
    Parsed parsed = TemporalReader.read(call, text, call.resultType());
    if (parsed == null || !TemporalReader.isAllowed(call, parsed.value(), call.resultType())) {
      throw new SqlException(ErrorCode.WRONG_VALUE, call.setting(1), Strings.excerpt(text));
    }
    return orNull(call, parsed, text);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long numberToTemporal(Call call, BigDecimal number) {
    if (number.signum() == 0) {
      return 0;
    }
    Parsed parsed = TemporalReader.read(call, number, call.resultType());
    return orNull(
        call, parsed == null || parsed.truncated() ? null : parsed, TemporalReader.textOf(number));
  }

  /** A number as the text of the date that it spells, or else as its own. */
  @Scalar(name = "date_text", returns = Returns.GIVEN)
  public static Slice numberToDateText(Call call, BigDecimal number) {
    SqlType full = SqlType.time(TypeKind.DATETIME, Times.MAX_FRACTION_DIGITS);
    Parsed parsed = TemporalReader.read(call, number, full);
    if (parsed == null) {
      return TemporalReader.textOf(number);
    }
    ByteBuilder text = call.buffer();
    ValueText.appendLong(
        parsed.hasTime() ? parsed.value() : DateTimes.date(parsed.value()),
        parsed.hasTime() ? full : SqlType.DATE,
        text);
    return text.slice();
  }

  /** A text as a value of some type, or null. Warns of whatever is wrong with it. */
  public static @Nullable Parsed readOrWarn(Call call, Slice text, SqlType type) {
    Parsed parsed = TemporalReader.read(call, text, type);
    warnOfFaults(call, parsed, text, type);
    return parsed;
  }

  private static long orNull(Call call, @Nullable Parsed parsed, Slice text) {
    warnOfFaults(call, parsed, text, call.resultType());
    return parsed == null ? call.nullLong() : parsed.value();
  }

  private static void warnOfFaults(Call call, @Nullable Parsed parsed, Slice text, SqlType type) {
    boolean isTime = type.kind() == TypeKind.TIME;
    if (parsed == null && !isTime) {
      call.warn(ErrorCode.WRONG_TEMPORAL_VALUE, "datetime", Strings.excerpt(text));
    } else if (parsed == null || parsed.truncated()) {
      String kind = isTime ? "time" : parsed != null && parsed.hasTime() ? "datetime" : "date";
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, kind, Strings.excerpt(text));
    }
  }
}
