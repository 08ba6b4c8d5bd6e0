package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class ReadPaceTest {
  private final ReadPace pace = new ReadPace();

  private void read(int times, Access access, long microseconds) {
    for (int i = 0; i < times; i++) {
      pace.note(access, microseconds * 1000);
    }
  }

  @Test
  void onlyQuickReadsOfFilesLetAnEventLoopMakeThem() {
    read(1000, Access.CACHE_ONLY, 3);
    assertThat(pace.access(false)).isEqualTo(Access.CACHE_ONLY);
    assertThat(pace.access(true)).isEqualTo(Access.CACHING);

    read(1000, Access.CACHING, 15);
    read(1, Access.CACHING, 50_000);
    assertThat(pace.access(false)).isEqualTo(Access.CACHING);

    read(10, Access.CACHING, 1000);
    assertThat(pace.access(false)).isEqualTo(Access.CACHE_ONLY);
  }
}
