package dev.quarry.embedded.client;

import dev.quarry.types.SqlType;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.Parameters;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes parameters of Java values. As in Connector/J, an instant becomes the JVM's local time. */
public final class JavaArguments {
  private static final int HALF_MICROSECOND = 500;
  private static final Duration MAX_TIME = Duration.of(Times.MAX, ChronoUnit.MICROS);

  private JavaArguments() {}

  public static @Nullable Object[] of(@Nullable Object[] values) throws SQLException {
    @Nullable Object[] arguments = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      arguments[i] = of(values[i]);
    }
    return arguments;
  }

  /** The value as one of the few classes that {@link #bind} takes, safe from later changes. */
  public static @Nullable Object of(@Nullable Object value) throws SQLException {
    if (value == null || value instanceof String || value instanceof Long) {
      return value;
    } else if (value instanceof Number number) {
      return ofNumber(number);
    } else if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Character) {
      return value.toString();
    }
    return rounded(onLocalClock(value));
  }

  private static Object ofNumber(Number number) throws SQLException {
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.longValue();
    } else if (number instanceof BigDecimal) {
      return number;
    } else if (number instanceof BigInteger integer) {
      return integer.bitLength() < Long.SIZE ? integer.longValue() : new BigDecimal(integer);
    } else if (!(number instanceof Double || number instanceof Float)) {
      throw unknownClass(number);
    } else if (!Double.isFinite(number.doubleValue())) {
      throw SqlErrors.misuse(
          "'" + number + "' is not a valid numeric or approximate numeric value");
    }
    // 0.1f means 0.1, and not the double that is nearest to its bits.
    return number instanceof Float ? Double.valueOf(number.toString()) : number;
  }

  /** {@link #bind} cuts off what is finer than a microsecond. */
  private static Object rounded(Object value) throws SQLException {
    if (value instanceof LocalDate || value instanceof Duration) {
      return value;
    } else if (value instanceof LocalDateTime moment) {
      return moment.getYear() > Dates.MAX_YEAR ? moment : moment.plusNanos(HALF_MICROSECOND);
    } else if (value instanceof LocalTime time) {
      return Duration.ofNanos(time.toNanoOfDay() + HALF_MICROSECOND);
    }
    throw unknownClass(value);
  }

  /** A date or a time as a local one of {@code java.time}, and any other value as it is. */
  @SuppressWarnings("JavaUtilDate") // programs still pass them
  public static Object onLocalClock(Object value) {
    if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    } else if (value instanceof java.sql.Date date) {
      return date.toLocalDate();
    } else if (value instanceof java.sql.Time time) {
      return new Timestamp(time.getTime()).toLocalDateTime().toLocalTime();
    } else if (value instanceof java.util.Date date) {
      return onLocalClock(new Timestamp(date.getTime()));
    } else if (value instanceof Calendar calendar) {
      return onLocalClock(calendar.toInstant());
    } else if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    } else if (value instanceof OffsetDateTime moment) {
      return onLocalClock(moment.toInstant());
    } else if (value instanceof ZonedDateTime moment) {
      return onLocalClock(moment.toInstant());
    } else if (value instanceof OffsetTime time) {
      return time.withOffsetSameInstant(standardOffset()).toLocalTime();
    }
    return value;
  }

  /** A time of day has no date by which to know of summer time. */
  static ZoneOffset standardOffset() {
    return ZoneId.systemDefault().getRules().getStandardOffset(Instant.now());
  }

  private static SQLException unknownClass(Object value) {
    return SqlErrors.misuse("A " + value.getClass().getName() + " cannot be a parameter");
  }

  static void bind(@Nullable Object[] arguments, Collation collation, Parameters into) {
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i];
      if (value == null) {
        into.setNull(i);
      } else if (value instanceof Long integer) {
        into.setLong(i, SqlType.BIGINT, integer);
      } else if (value instanceof String text) {
        into.setString(i, collation, Slice.of(text));
      } else if (value instanceof Double real) {
        into.setDouble(i, real);
      } else if (value instanceof byte[] bytes) {
        into.setString(i, Collation.BINARY, Slice.of(bytes));
      } else if (value instanceof BigDecimal decimal && fits(decimal)) {
        into.setDecimal(i, decimal);
      } else if (value instanceof LocalDate date && fits(date)) {
        into.setLong(i, SqlType.DATE, Dates.of(date));
      } else if (value instanceof LocalDateTime moment && fits(moment.toLocalDate())) {
        into.setDateTime(i, DateTimes.of(moment));
      } else if (value instanceof Duration time && time.abs().compareTo(MAX_TIME) <= 0) {
        into.setTime(i, TimeUnit.MICROSECONDS.convert(time));
      } else {
        // Beyond its SQL type. As text, it meets the error or the rounding of where it is used.
        into.setString(i, collation, Slice.of(outOfRangeText(value)));
      }
    }
  }

  private static String outOfRangeText(Object value) {
    return value instanceof Duration time
        ? (time.isNegative() ? "-" : "")
            + Math.max(time.abs().toHours(), Times.hour(Times.MAX) + 1)
            + ":00:00"
        : value.toString();
  }

  private static boolean fits(BigDecimal value) {
    return value.scale() <= SqlType.MAX_DECIMAL_SCALE
        && (long) value.precision() - Math.min(value.scale(), 0) <= SqlType.MAX_DECIMAL_PRECISION;
  }

  private static boolean fits(LocalDate date) {
    return date.getYear() >= 0 && date.getYear() <= Dates.MAX_YEAR;
  }
}
