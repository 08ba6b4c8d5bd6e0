package dev.quarry.catalog.lock;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Does one connection's waiting for locks other than those on rows. */
public final class Waiter {
  private static final long CANCELLATION_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final BooleanSupplier cancelled;
  private Duration timeout = Duration.ofDays(365);
  private volatile @Nullable Wait current;

  private volatile boolean heldUpElsewhere;

  private record Wait(Object monitor, BooleanSupplier isOver) {}

  public Waiter(BooleanSupplier cancelled) {
    this.cancelled = cancelled;
  }

  public void setTimeout(Duration newTimeout) {
    timeout = newTimeout;
  }

  void await(Object monitor, BooleanSupplier isOver) {
    if (!await(monitor, isOver, timeout)) {
      throw new SqlException(ErrorCode.LOCK_WAIT_TIMEOUT);
    }
  }

  /** Waits on a monitor that the caller holds. Returns false if the time has run out. */
  public boolean await(Object monitor, BooleanSupplier isOver, Duration limit) {
    long start = System.nanoTime();
    current = new Wait(monitor, isOver);
    try {
      while (!isOver.getAsBoolean()) {
        long left = TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - start);
        if (cancelled.getAsBoolean()) {
          throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
        }
        if (left <= 0) {
          return false;
        }
        TimeUnit.NANOSECONDS.timedWait(monitor, Math.min(left, CANCELLATION_CHECK_NANOS));
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
    } finally {
      current = null;
    }
  }

  /** What remains of the time-out of a wait that began then, by {@link System#nanoTime}. */
  Duration timeLeft(long start) {
    return timeout.minusNanos(System.nanoTime() - start);
  }

  /**
   * Repeats a wait that cannot be cancelled, each time for a moment. Returns false if the time has
   * run out.
   */
  boolean awaitInSteps(Predicate<Duration> step, Duration limit) {
    long start = System.nanoTime();
    while (true) {
      long left = TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - start);
      if (step.test(Duration.ofNanos(Math.max(0, Math.min(left, CANCELLATION_CHECK_NANOS))))) {
        return true;
      } else if (cancelled.getAsBoolean()) {
        throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
      } else if (left <= 0) {
        return false;
      }
    }
  }

  /** Tries until it has what a connection on another node holds, or the time has run out. */
  public boolean poll(BooleanSupplier attempt, Duration limit) {
    try {
      return awaitInSteps(
          moment -> {
            heldUpElsewhere = !attempt.getAsBoolean();
            if (heldUpElsewhere) {
              pause(moment);
            }
            return !heldUpElsewhere;
          },
          limit);
    } finally {
      heldUpElsewhere = false;
    }
  }

  void pause(Duration time) {
    Object nobodyNotifies = new Object();
    synchronized (nobodyNotifies) {
      await(nobodyNotifies, () -> false, time);
    }
  }

  void setHeldUpElsewhere(boolean heldUp) {
    heldUpElsewhere = heldUp;
  }

  /** Whether another connection is holding this one up. Any thread may ask. */
  public boolean isWaiting() {
    Wait wait = current;
    if (wait == null) {
      return heldUpElsewhere;
    }
    synchronized (wait.monitor) {
      return current == wait && !wait.isOver.getAsBoolean();
    }
  }
}
