package dev.quarry.engine.insight;

import com.google.common.base.Ascii;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The statements that differ only in their values, and the tally of their runs. */
public final class Shape {
  /** Threads count apart, so that a statement that all of them run is no point of contention. */
  private static final int STRIPES =
      Math.min(8, Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors()));

  private static final int MAX_SAMPLE_LENGTH = 4096;

  /** The text of one run. */
  public record Sample(String text, Instant seen, long nanos) {}

  private final @Nullable String database;
  private final @Nullable String text;
  private final Instant firstSeen = Instant.now();
  private final AtomicReferenceArray<Tally> stripes = new AtomicReferenceArray<>(STRIPES);
  private volatile @Nullable Sample sample;
  volatile boolean forgotten;

  Shape(@Nullable String database, @Nullable String text) {
    this.database = database;
    this.text = text;
  }

  public @Nullable String database() {
    return database;
  }

  /** Null for the shape that takes whatever has no other. */
  public @Nullable String text() {
    return text;
  }

  public Instant firstSeen() {
    return firstSeen;
  }

  /** Whether a session that remembers this shape for a text may go on using it. */
  public boolean serves(@Nullable String currentDatabase) {
    return !forgotten && (text == null || Objects.equals(database, currentDatabase));
  }

  public void add(Run run) {
    int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
    if (stripes.get(stripe) == null) {
      stripes.compareAndSet(stripe, null, new Tally());
    }
    Tally tally = stripes.get(stripe);
    synchronized (tally) {
      tally.add(run);
    }
  }

  /** A copy. */
  public Tally tally() {
    Tally sum = new Tally();
    addTo(sum);
    return sum;
  }

  void addTo(Tally sum) {
    for (int stripe = 0; stripe < STRIPES; stripe++) {
      Tally tally = stripes.get(stripe);
      if (tally != null) {
        synchronized (tally) {
          sum.add(tally);
        }
      }
    }
  }

  public @Nullable Sample sample() {
    return sample;
  }

  /** Whether a run of that length would be the slowest whose text is known. */
  public boolean wantsSample(long nanos) {
    Sample known = sample;
    return text != null && (known == null || nanos > known.nanos);
  }

  public void setSample(String statement, long nanos) {
    sample = new Sample(Ascii.truncate(statement, MAX_SAMPLE_LENGTH, "..."), Instant.now(), nanos);
  }
}
