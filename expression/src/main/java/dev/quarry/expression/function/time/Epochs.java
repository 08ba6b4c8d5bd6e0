package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DATETIME;
import static dev.quarry.expression.function.Argument.DECIMAL;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.number.Narrow;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TimeZones;
import dev.quarry.types.time.Times;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Functions of moments: seconds since 1970, and times in other zones. */
public final class Epochs {
  private static final long EPOCH = DateTimes.pack(Dates.pack(1970, 1, 1), 0);

  /** The last moment that MySQL converts, early in the year 3001. */
  private static final long LAST_MICROSECOND = 32_536_771_199_999_999L;

  private Epochs() {}

  /** Of a TIMESTAMP, so of UTC. Zero outside the range. */
  @Scalar(name = "unix_timestamp", returns = Returns.GIVEN)
  public static long toSeconds(long utc) {
    return sinceEpoch(utc) / Times.SECOND;
  }

  @Scalar(name = "unix_timestamp", returns = Returns.GIVEN, narrow = "toFractionalSecondsNarrow")
  public static BigDecimal toFractionalSeconds(long utc) {
    return BigDecimal.valueOf(sinceEpoch(utc), Times.MAX_FRACTION_DIGITS);
  }

  public static long toFractionalSecondsNarrow(Call call, long utc) {
    return Narrow.rescale(sinceEpoch(utc), call.resultType().scale() - Times.MAX_FRACTION_DIGITS);
  }

  private static long sinceEpoch(long utc) {
    long microseconds =
        Dates.isComplete(DateTimes.date(utc)) ? DateTimes.microsecondsBetween(EPOCH, utc) : 0;
    return microseconds < Times.SECOND || microseconds > LAST_MICROSECOND ? 0 : microseconds;
  }

  @Scalar(name = "unix_timestamp", returns = Returns.GIVEN, readsContext = true)
  public static long now(Call call) {
    return call.context().now().getEpochSecond();
  }

  @Scalar(
      name = "from_unixtime",
      args = DECIMAL,
      returns = Returns.FINEST_DATETIME,
      narrow = "ofSecondsNarrow",
      mayBeNull = true,
      readsContext = true)
  public static long ofSeconds(Call call, BigDecimal seconds) {
    long microseconds = Durations.microseconds(seconds);
    return seconds.signum() < 0 || microseconds > LAST_MICROSECOND
        ? call.nullLong()
        : localTime(call, microseconds);
  }

  public static long ofSecondsNarrow(Call call, long seconds) {
    long microseconds =
        Narrow.rescale(seconds, Times.MAX_FRACTION_DIGITS - call.argumentType(0).workingScale());
    Narrow.require(seconds >= 0 && microseconds <= LAST_MICROSECOND);
    return localTime(call, microseconds);
  }

  private static long localTime(Call call, long microseconds) {
    long local =
        TimeZones.toLocal(
            DateTimes.plusMicroseconds(EPOCH, microseconds), call.context().timeZone());
    return DateTimes.round(local, call.resultType().scale());
  }

  /** A time outside the range of moments stays as it is. */
  @Scalar(
      name = "convert_tz",
      args = {DATETIME, TEXT, TEXT},
      returns = Returns.DATETIME,
      mayBeNull = true)
  public static long convert(Call call, long dateTime, Slice from, Slice to) {
    ZonePair zones = call.state(ZonePair.class, ZonePair::new);
    ZoneId source = zones.source.named(from);
    ZoneId target = zones.target.named(to);
    if (source == null || target == null || !Dates.isComplete(DateTimes.date(dateTime))) {
      return call.nullLong();
    }
    long utc = TimeZones.toUtc(dateTime, source);
    return sinceEpoch(utc) == 0 ? dateTime : TimeZones.toLocal(utc, target);
  }

  private static final class ZonePair {
    final LastZone source = new LastZone();
    final LastZone target = new LastZone();
  }

  /** Spares looking the same name up for every row. */
  private static final class LastZone {
    private byte[] name = {};
    private @Nullable ZoneId zone;

    @Nullable ZoneId named(Slice wanted) {
      if (!Arrays.equals(name, 0, name.length, wanted.data(), wanted.start(), wanted.end())) {
        name = wanted.toBytes();
        zone = TimeZones.byName(wanted.toString());
      }
      return zone;
    }
  }
}
