package dev.quarry.rocks;

import java.util.concurrent.TimeUnit;

/**
 * Counts the clients that are committing, to tell how many commits a sync should wait for. A sync
 * costs as much CPU as several commits. Guarded by its {@link GroupSync}.
 */
final class Crowd {
  private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

  /** So many are not waited for. They keep the cores busy, and up to three clients never wait. */
  private static final int SPARED = 2;

  /** In a larger group, each commit's share of the sync no longer matters. */
  private static final int MAX_AWAITED = 32;

  /** A client, which commits again and again. */
  static final class Member {
    private long period = -1;
  }

  private long period;
  private long periodStart = System.nanoTime();
  private int seen;
  private int seenBefore;

  void count(Member member) {
    if (member.period != period) {
      member.period = period;
      seen++;
    }
  }

  /** To be asked after each sync. */
  int awaited() {
    long now = System.nanoTime();
    if (now - periodStart >= PERIOD_NANOS) {
      period++;
      periodStart = now;
      seenBefore = seen;
      seen = 0;
    }
    return Math.min(seenBefore - SPARED, MAX_AWAITED);
  }
}
