package dev.quarry.engine.insight;

/** The figures of one run of a statement. A session fills the same object each time. */
public final class Run {
  /** By {@link System#nanoTime}. */
  public long endedAt;

  public long nanos;
  public long lockNanos;
  public long rowsRead;
  public long rowsSent;
  public long rowsAffected;
  public long peakMemory;
  public int warnings;
  public boolean failed;
}
