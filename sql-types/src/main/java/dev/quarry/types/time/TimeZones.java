package dev.quarry.types.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves packed DATETIMEs between UTC and a time zone. A zero date is the same everywhere. */
public final class TimeZones {
  public static final String SYSTEM = "SYSTEM";

  /** The range of TIMESTAMP, in UTC. */
  private static final long FIRST_TIMESTAMP = DateTimes.of(LocalDateTime.of(1970, 1, 1, 0, 0, 1));

  private static final long END_OF_TIMESTAMPS =
      DateTimes.of(LocalDateTime.of(2038, 1, 19, 3, 14, 8));

  private static final Pattern OFFSET = Pattern.compile("([+-])(\\d{1,2}):([0-5]?\\d)");
  private static final int MIN_OFFSET_MINUTES = -(13 * 60 + 59);
  static final int MAX_OFFSET_MINUTES = 14 * 60;

  private TimeZones() {}

  /** SYSTEM, an offset such as {@code +02:00}, or a name from the JDK's database; else null. */
  public static @Nullable ZoneId byName(String name) {
    if (name.equalsIgnoreCase(SYSTEM)) {
      return ZoneId.systemDefault().normalized();
    }
    Matcher offset = OFFSET.matcher(name);
    if (offset.matches()) {
      int minutes = Integer.parseInt(offset.group(2)) * 60 + Integer.parseInt(offset.group(3));
      return ofMinutes(offset.group(1).equals("-") ? -minutes : minutes);
    }
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name::equalsIgnoreCase)
        .findAny()
        .map(id -> ZoneId.of(id).normalized())
        .orElse(null);
  }

  /** Null beyond the offsets that MySQL takes. */
  private static @Nullable ZoneOffset ofMinutes(int minutes) {
    return minutes < MIN_OFFSET_MINUTES || minutes > MAX_OFFSET_MINUTES
        ? null
        : ZoneOffset.ofTotalSeconds(minutes * 60);
  }

  public static boolean isTimestamp(long utc) {
    return utc >= FIRST_TIMESTAMP && utc < END_OF_TIMESTAMPS;
  }

  public static long toLocal(long utc, ZoneId zone) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed
            ? fixed
            : zone.getRules().getOffset(Instant.ofEpochSecond(DateTimes.epochSecond(utc)));
    return shift(utc, offset.getTotalSeconds());
  }

  /**
   * As in MySQL, a time that clocks skip is the moment of the change, and one that they repeat is
   * the first.
   */
  public static long toUtc(long local, ZoneId zone) {
    if (zone instanceof ZoneOffset fixed) {
      return shift(local, -fixed.getTotalSeconds());
    }
    LocalDateTime time = toLocalDateTime(local);
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap()
        ? shift(local, change.toEpochSecond() - DateTimes.epochSecond(local))
        : shift(local, -zone.getRules().getOffset(time).getTotalSeconds());
  }

  /** Whether the zone's clocks never show that time. */
  public static boolean isSkipped(long local, ZoneId zone) {
    return !(zone instanceof ZoneOffset)
        && zone.getRules().getValidOffsets(toLocalDateTime(local)).isEmpty();
  }

  private static LocalDateTime toLocalDateTime(long dateTime) {
    return LocalDateTime.ofEpochSecond(DateTimes.epochSecond(dateTime), 0, ZoneOffset.UTC);
  }

  /** A value that cannot move lies far outside the range of TIMESTAMP, and so may stay. */
  private static long shift(long dateTime, long seconds) {
    if (seconds == 0 || !Dates.isComplete(DateTimes.date(dateTime))) {
      return dateTime;
    }
    long moved = DateTimes.plusMicroseconds(dateTime, seconds * Times.SECOND);
    return moved == Dates.INVALID ? dateTime : moved;
  }
}
