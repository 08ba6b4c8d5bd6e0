package dev.quarry.catalog.program;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.time.TimeZones;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * When an event runs.
 *
 * @param step between runs, in months or seconds by the unit; 0 if it runs once, at the start
 * @param unit as it was written, such as DAY_HOUR
 * @param timeZone as {@code time_zone} was set. Its clocks count the steps
 */
public record Schedule(
    Instant starts, @Nullable Instant ends, long step, String unit, String timeZone) {
  public static boolean countsMonths(String unit) {
    return unit.matches("YEAR|QUARTER|MONTH|YEAR_MONTH");
  }

  public ZoneId zone() {
    return requireNonNull(TimeZones.byName(timeZone));
  }

  public boolean repeats() {
    return step > 0;
  }

  /** Whether all its times are before that moment. */
  public boolean isOver(Instant now) {
    Instant last = repeats() ? ends : starts;
    return last != null && last.isBefore(now);
  }

  /** Its first time after that moment, or null if there is none. */
  public @Nullable Instant next(Instant after) {
    ZoneId zone = zone();
    if (starts.isAfter(after)) {
      return starts;
    } else if (!repeats()) {
      return null;
    }
    ChronoUnit by = countsMonths(unit) ? ChronoUnit.MONTHS : ChronoUnit.SECONDS;
    LocalDateTime first = LocalDateTime.ofInstant(starts, zone);

    Instant next = after;
    for (long steps = by.between(first, LocalDateTime.ofInstant(after, zone)) / step;
        !next.isAfter(after);
        steps++) {
      next = first.plus(steps * step, by).atZone(zone).toInstant();
    }
    return ends != null && next.isAfter(ends) ? null : next;
  }
}
