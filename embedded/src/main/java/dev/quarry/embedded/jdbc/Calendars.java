package dev.quarry.embedded.jdbc;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;

/**
 * Converts between instants and what clocks show in the zone of a calendar that a program gives.
 */
@SuppressWarnings("JavaUtilDate") // these are JDBC's classes
final class Calendars {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private Calendars() {}

  /** As {@code java.sql} does, it counts Julian days before 1582, unlike {@code java.time}. */
  static LocalDateTime local(java.util.Date instant, Calendar zone) {
    Calendar fields = new GregorianCalendar(zone.getTimeZone());
    fields.setTimeInMillis(instant.getTime());
    return LocalDateTime.of(
        fields.get(Calendar.YEAR),
        fields.get(Calendar.MONTH) + 1,
        fields.get(Calendar.DAY_OF_MONTH),
        fields.get(Calendar.HOUR_OF_DAY),
        fields.get(Calendar.MINUTE),
        fields.get(Calendar.SECOND),
        fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
  }

  static Timestamp instant(LocalDateTime local, Calendar zone) {
    Calendar fields = new GregorianCalendar(zone.getTimeZone());
    fields.clear();
    fields.set(
        local.getYear(),
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    Timestamp instant = new Timestamp(fields.getTimeInMillis());
    instant.setNanos(local.getNano());
    return instant;
  }
}
