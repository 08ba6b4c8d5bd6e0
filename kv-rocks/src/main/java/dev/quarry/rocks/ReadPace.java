package dev.quarry.rocks;

import java.util.concurrent.TimeUnit;

/**
 * Decides whether a thread that must not block may read past the block cache. While the operating
 * system has the files in its own cache, such a read costs less than a change of thread would.
 */
final class ReadPace {
  private static final int QUICK_NANOS = (int) TimeUnit.MICROSECONDS.toNanos(50);

  /** A longer read counts as this long, since its thread may only have lost its core. */
  private static final int MAX_COUNTED_NANOS = 10 * QUICK_NANOS;

  private static final int READS_AVERAGED = 64;

  /** Threads share it without a lock. */
  private int meanNanos = MAX_COUNTED_NANOS;

  Access access(boolean mayBlock) {
    return mayBlock || meanNanos < QUICK_NANOS ? Access.CACHING : Access.CACHE_ONLY;
  }

  /** Takes the time of a lookup or a seek. */
  void note(Access access, long nanos) {
    if (access == Access.CACHING) {
      int mean = meanNanos;
      meanNanos = mean + ((int) Math.min(nanos, MAX_COUNTED_NANOS) - mean) / READS_AVERAGED;
    }
  }
}
