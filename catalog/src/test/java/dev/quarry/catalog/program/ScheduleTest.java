package dev.quarry.catalog.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static Instant at(String utc) {
    return Instant.parse(utc + ":00Z");
  }

  @Test
  void monthsAreCountedFromTheStart() {
    Schedule monthly =
        new Schedule(at("2030-01-31T10:00"), at("2030-03-31T10:00"), 1, "MONTH", "+00:00");
    assertThat(monthly.next(at("2029-01-01T00:00"))).isEqualTo(at("2030-01-31T10:00"));
    assertThat(monthly.next(at("2030-01-31T10:00"))).isEqualTo(at("2030-02-28T10:00"));
    assertThat(monthly.next(at("2030-02-28T10:00"))).isEqualTo(at("2030-03-31T10:00"));
    assertThat(monthly.next(at("2030-03-31T10:00"))).isNull();
  }

  @Test
  void aDailyEventKeepsItsLocalTimeWhenClocksChange() {
    Schedule daily = new Schedule(at("2030-03-30T11:00"), null, 86_400, "DAY", "Europe/Berlin");
    assertThat(daily.next(at("2030-03-30T11:00"))).isEqualTo(at("2030-03-31T10:00"));
  }

  @Test
  void aTimeThatTheClocksShowTwiceCountsOnce() {
    Schedule daily = new Schedule(at("2030-10-26T00:30"), null, 86_400, "DAY", "Europe/Berlin");
    assertThat(daily.next(at("2030-10-26T00:30"))).isEqualTo(at("2030-10-27T00:30"));
    assertThat(daily.next(at("2030-10-27T00:30"))).isEqualTo(at("2030-10-28T01:30"));
    assertThat(daily.next(at("2030-10-27T01:10"))).isEqualTo(at("2030-10-28T01:30"));
  }
}
