package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.TimeZones;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads texts and numbers as values of a temporal type, under the session's modes and zone. */
public final class TemporalReader {
  private TemporalReader() {}

  /** The fast path: a value of the target type, or {@link Dates#INVALID} to go the long way. */
  static long plain(Slice text, SqlType target) {
    long value =
        target.kind() == TypeKind.TIME ? Dates.INVALID : TemporalParser.plainDateTime(text);
    return value != Dates.INVALID && target.kind() == TypeKind.DATE ? DateTimes.date(value) : value;
  }

  /** A text as a value of the target type, or null. Its month or day may be zero. */
  public static @Nullable Parsed read(Call call, Slice text, SqlType target) {
    Parsed parsed =
        target.kind() == TypeKind.TIME ? TemporalParser.time(text) : TemporalParser.dateTime(text);
    ZoneOffset offset = parsed == null ? null : parsed.offset();
    if (parsed != null && offset != null) {
      long utc = TimeZones.toUtc(parsed.value(), offset);
      parsed = parsed.withValue(TimeZones.toLocal(utc, call.context().timeZone()));
    }
    return fit(call, parsed, target);
  }

  /** A number as a value of the target type, or null. */
  static @Nullable Parsed read(Call call, BigDecimal number, SqlType target) {
    if (target.kind() == TypeKind.TIME) {
      return readTime(call, number, target);
    }
    BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
    long value = TemporalParser.dateTimeOfNumber(Integers.nearest(SqlType.BIGINT, whole));
    boolean hasTime = whole.precision() > "YYYYMMDD".length();
    if (value != Dates.INVALID && hasTime) {
      BigDecimal fraction =
          number.subtract(whole).setScale(Times.MAX_FRACTION_DIGITS, RoundingMode.HALF_UP);
      value = DateTimes.plusMicroseconds(value, fraction.unscaledValue().longValue());
    }
    return value == Dates.INVALID
        ? null
        : fit(call, new Parsed(value, hasTime, 0, false, null), target);
  }

  /** HHMMSS, or the time of day of a number that spells a whole DATETIME. */
  private static @Nullable Parsed readTime(Call call, BigDecimal number, SqlType target) {
    int digits = Decimals.integerDigits(number);
    if (digits <= "hhhmmss".length()) {
      return read(call, textOf(number), target);
    }
    Parsed whole =
        digits < "YMMDDhhmmss".length()
            ? null
            : read(call, number, SqlType.time(TypeKind.DATETIME, target.scale()));
    return whole == null
        ? new Parsed(number.signum() * Times.MAX, true, 0, true, null)
        : whole.withValue(DateTimes.time(whole.value()));
  }

  static Slice textOf(BigDecimal number) {
    return Slice.of(number.stripTrailingZeros().toPlainString());
  }

  private static @Nullable Parsed fit(Call call, @Nullable Parsed parsed, SqlType target) {
    if (parsed == null) {
      return null;
    }
    if (target.kind() != TypeKind.TIME) {
      long date = DateTimes.date(parsed.value());
      boolean readable =
          date == 0
              ? parsed.value() != 0 || !call.context().has(SqlMode.NO_ZERO_DATE)
              : Dates.fitsMonth(date) || call.context().has(SqlMode.ALLOW_INVALID_DATES);
      if (!readable) {
        return null;
      }
    }
    long value = fit(call, parsed.value(), target);
    return value == Dates.INVALID ? null : parsed.withValue(value);
  }

  /** Cuts a DATETIME, or for the target TIME a TIME, down to what the target holds. */
  static long fit(Call call, long value, SqlType target) {
    if (target.kind() == TypeKind.DATE) {
      return DateTimes.date(value);
    }
    boolean isTime = target.kind() == TypeKind.TIME;
    long excess =
        (isTime ? value : DateTimes.time(value))
            % Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - target.scale());
    if (excess == 0 || call.context().has(SqlMode.TIME_TRUNCATE_FRACTIONAL)) {
      return value - excess;
    }
    return isTime ? Times.round(value, target.scale()) : DateTimes.round(value, target.scale());
  }

  /** Whether the modes let a DATE, DATETIME or TIMESTAMP be stored or be the result of a CAST. */
  public static boolean isAllowed(Call call, long value, SqlType type) {
    long date = type.kind() == TypeKind.DATE ? value : DateTimes.date(value);
    if (Dates.isComplete(date)) {
      return Dates.fitsMonth(date) || call.context().has(SqlMode.ALLOW_INVALID_DATES);
    }
    return !call.context().has(value == 0 ? SqlMode.NO_ZERO_DATE : SqlMode.NO_ZERO_IN_DATE);
  }
}
