package dev.quarry.expression.function.cast;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser.Parsed;
import dev.quarry.types.time.TimeZones;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Like {@link Assignments}, for columns of dates and times. A TIMESTAMP is stored in UTC. */
public final class TemporalAssignments {
  private static final SqlType WHOLE_SECONDS = SqlType.time(TypeKind.DATETIME, 0);

  private TemporalAssignments() {}

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long fromString(Call call, int row, Slice text) {
    if (call.resultType().kind() == TypeKind.TIME
        && Ascii.trimmedEnd(text.data(), text.start(), text.end()) == text.start()) {
      return 0;
    }
    long plain = TemporalReader.plain(text, call.resultType());
    long stored = plain == Dates.INVALID ? plain : inZone(call, plain);
    return stored != Dates.INVALID
        ? stored
        : store(call, row, TemporalReader.read(call, text, readAs(call)), text);
  }

  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long fromNumber(Call call, int row, BigDecimal number) {
    return store(
        call, row, TemporalReader.read(call, number, readAs(call)), TemporalReader.textOf(number));
  }

  /** Takes a DATETIME for a column that has a date. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long fromDateTime(Call call, int row, long value) {
    long stored = toStored(call, TemporalReader.fit(call, value, readAs(call)));
    return stored != Dates.INVALID
        ? stored
        : store(call, row, null, StringCasts.longToString(call, value));
  }

  /** Takes a value of the column's own type, which a laxer mode may have let in. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static long fromSameType(Call call, int row, long value) {
    return TemporalReader.isAllowed(call, value, call.resultType())
        ? value
        : store(call, row, null, StringCasts.longToString(call, value));
  }

  /** A fraction of a second can carry into the day that a DATE column gets. */
  private static SqlType readAs(Call call) {
    return call.resultType().kind() == TypeKind.DATE ? WHOLE_SECONDS : call.resultType();
  }

  private static long toStored(Call call, long value) {
    TypeKind kind = call.resultType().kind();
    if (value == Dates.INVALID || kind == TypeKind.TIME) {
      return value;
    }
    long cut = kind == TypeKind.DATE ? DateTimes.date(value) : value;
    return TemporalReader.isAllowed(call, cut, call.resultType())
        ? inZone(call, cut)
        : Dates.INVALID;
  }

  private static long inZone(Call call, long local) {
    if (call.resultType().kind() != TypeKind.TIMESTAMP || local == 0) {
      return local;
    }
    ZoneId zone = call.context().timeZone();
    long date = DateTimes.date(local);
    long utc = TimeZones.toUtc(local, zone);
    boolean valid =
        Dates.isComplete(date)
            && Dates.fitsMonth(date)
            && TimeZones.isTimestamp(utc)
            && !(TimeZones.isSkipped(local, zone) && call.context().isStrict());
    return valid ? utc : Dates.INVALID;
  }

  private static long store(Call call, int row, @Nullable Parsed parsed, Slice text) {
    long value = parsed == null ? Dates.INVALID : toStored(call, parsed.value());
    if (parsed == null || parsed.truncated() || value == Dates.INVALID) {
      if (call.context().isStrict()) {
        TypeKind kind = call.resultType().kind();
        throw new SqlException(
            ErrorCode.WRONG_TEMPORAL_FOR_COLUMN,
            kind == TypeKind.DATE ? "date" : kind == TypeKind.TIME ? "time" : "datetime",
            Strings.excerpt(text),
            call.setting(1),
            Assignments.rowNumber(call, row));
      }
      Assignments.warn(
          call,
          row,
          parsed == null || parsed.truncated()
              ? ErrorCode.DATA_TRUNCATED
              : ErrorCode.OUT_OF_RANGE_FOR_COLUMN);
    }
    return value == Dates.INVALID ? 0 : value;
  }
}
