package dev.quarry.engine;

import dev.quarry.expression.EvaluationContext;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a session's query once its {@code max_execution_time} is up. */
final class TimeLimit {
  private final ScheduledExecutorService timer;
  private final EvaluationContext context;

  /** Set and cleared only by the session's own thread. */
  private @Nullable Future<?> alarm;

  private long alarms;
  private volatile boolean exceeded;

  TimeLimit(ScheduledExecutorService timer, EvaluationContext context) {
    this.timer = timer;
    this.context = context;
  }

  synchronized void start(long milliseconds) {
    stop();
    long number = alarms;
    alarm = timer.schedule(() -> ring(number), milliseconds, TimeUnit.MILLISECONDS);
  }

  /** An alarm that comes too late must not stop the next statement. */
  private synchronized void ring(long number) {
    if (number == alarms) {
      exceeded = true;
      context.cancel();
    }
  }

  /** Returns whether the time had run out. */
  boolean stop() {
    Future<?> set = alarm;
    if (set == null) {
      return false;
    }
    synchronized (this) {
      alarms++;
      alarm = null;
      set.cancel(false);
      boolean wasExceeded = exceeded;
      exceeded = false;
      return wasExceeded;
    }
  }
}
