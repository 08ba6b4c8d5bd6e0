package dev.quarry.engine.insight;

import java.util.Arrays;

/** The sums of many runs, and how their times are spread. One thread at a time changes it. */
public final class Tally {
  /** Times are counted in buckets: four for each doubling, from 4 microseconds to 18 minutes. */
  public static final int BUCKETS = 112;

  private static final int STEP_BITS = 2;
  private static final int STEPS = 1 << STEP_BITS;
  private static final int FIRST_BIT = 12;

  public long count;
  public long nanos;
  public long minNanos = Long.MAX_VALUE;
  public long maxNanos;
  public long lockNanos;
  public long errors;
  public long warnings;
  public long rowsRead;
  public long rowsSent;
  public long rowsAffected;
  public long peakMemory;

  /** By {@link System#nanoTime}. */
  public long lastEndedAt;

  private final long[] buckets = new long[BUCKETS];

  void add(Run run) {
    count++;
    nanos += run.nanos;
    minNanos = Math.min(minNanos, run.nanos);
    maxNanos = Math.max(maxNanos, run.nanos);
    lockNanos += run.lockNanos;
    errors += run.failed ? 1 : 0;
    warnings += run.warnings;
    rowsRead += run.rowsRead;
    rowsSent += run.rowsSent;
    rowsAffected += run.rowsAffected;
    peakMemory = Math.max(peakMemory, run.peakMemory);
    lastEndedAt = run.endedAt;
    buckets[bucketOf(run.nanos)]++;
  }

  void add(Tally other) {
    if (other.count > 0 && (count == 0 || other.lastEndedAt - lastEndedAt > 0)) {
      lastEndedAt = other.lastEndedAt;
    }
    count += other.count;
    nanos += other.nanos;
    minNanos = Math.min(minNanos, other.minNanos);
    maxNanos = Math.max(maxNanos, other.maxNanos);
    lockNanos += other.lockNanos;
    errors += other.errors;
    warnings += other.warnings;
    rowsRead += other.rowsRead;
    rowsSent += other.rowsSent;
    rowsAffected += other.rowsAffected;
    peakMemory = Math.max(peakMemory, other.peakMemory);
    Arrays.setAll(buckets, i -> buckets[i] + other.buckets[i]);
  }

  private static int bucketOf(long nanos) {
    long time = Math.max(nanos, 1L << FIRST_BIT);
    int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(time);
    int step = (int) (time >> (bit - STEP_BITS)) - STEPS;
    return Math.min((bit - FIRST_BIT) * STEPS + step, BUCKETS - 1);
  }

  /** The nanoseconds at which a bucket ends. The last also has all that took longer. */
  public static long endOf(int bucket) {
    return (long) (STEPS + bucket % STEPS + 1) << (FIRST_BIT + bucket / STEPS - STEP_BITS);
  }

  /** The runs in this bucket and all quicker ones. */
  public long countUpTo(int bucket) {
    return Arrays.stream(buckets, 0, bucket + 1).sum();
  }

  /** A time that this share of the runs kept within. It is at most a quarter too high. */
  public long quantile(double share) {
    long seen = 0;
    for (int bucket = 0; bucket < BUCKETS - 1; bucket++) {
      seen += buckets[bucket];
      if (seen >= share * count) {
        return Math.min(endOf(bucket), maxNanos);
      }
    }
    return maxNanos;
  }
}
