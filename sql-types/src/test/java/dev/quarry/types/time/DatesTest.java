package dev.quarry.types.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DatesTest {
  /** MySQL's TO_DAYS('0001-01-01') is 366. */
  @Property
  void agreesWithTheIsoCalendar(@ForAll @IntRange(min = 366, max = 3_652_424) int dayNumber) {
    LocalDate expected = LocalDate.of(1, 1, 1).plus(dayNumber - 366, ChronoUnit.DAYS);
    long date = Dates.fromDayNumber(dayNumber);
    assertThat(date).isEqualTo(Dates.of(expected));
    assertThat(Dates.dayNumber(date)).isEqualTo(dayNumber);
    assertThat(Dates.weekday(date)).isEqualTo(expected.getDayOfWeek().getValue() - 1);
    assertThat(Dates.dayOfYear(date)).isEqualTo(expected.getDayOfYear());
    assertThat(Dates.daysInMonth(Dates.year(date), Dates.month(date)))
        .isEqualTo(expected.lengthOfMonth());
  }

  @Test
  void endsWithTheYear9999() {
    assertThat(Dates.fromDayNumber(3_652_425)).isEqualTo(Dates.INVALID);
    assertThat(Dates.plusMonths(Dates.pack(9999, 12, 1), 1)).isEqualTo(Dates.INVALID);
  }
}
