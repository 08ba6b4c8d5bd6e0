package dev.quarry.engine.insight;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What a database remembers of the work that it has done, in memory and since its start. */
public final class Insight {
  private static final int MAX_SHAPES = 10_000;

  /** A shape takes up to a sixth of this. */
  private static final int MEMORY_PER_SHAPE = 64 << 10;

  public final Shapes shapes;
  public final SlowLog slowLog = new SlowLog();
  private final AtomicLong deadlocks = new AtomicLong();
  private volatile @Nullable Deadlock lastDeadlock;

  /** Takes the budget of running statements, as a measure of the database's size. */
  public Insight(long queryMemory) {
    shapes = new Shapes((int) Math.min(MAX_SHAPES, queryMemory / MEMORY_PER_SHAPE));
  }

  public void add(Deadlock deadlock) {
    lastDeadlock = deadlock;
    deadlocks.incrementAndGet();
  }

  public @Nullable Deadlock lastDeadlock() {
    return lastDeadlock;
  }

  public long deadlockCount() {
    return deadlocks.get();
  }

  /** What TRUNCATE does to a system table, or null if it is not one that can be emptied. */
  public @Nullable Runnable emptier(String table) {
    return switch (table) {
      case "events_statements_summary_by_digest" -> shapes::clear;
      case "slow_log" -> slowLog::clear;
      default -> null;
    };
  }
}
