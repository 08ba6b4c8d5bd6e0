package dev.quarry.operators;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.expression.EvaluationContext;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/** The threads that large statements borrow. */
public final class Workers implements AutoCloseable {
  private final int parallelism;
  private final ExecutorService pool;

  public Workers(int parallelism) {
    this.parallelism = parallelism;
    pool =
        Executors.newFixedThreadPool(
            parallelism,
            new ThreadFactoryBuilder().setNameFormat("quarry-worker-%d").setDaemon(true).build());
  }

  /** How many lanes are worth having. */
  public int parallelism() {
    return parallelism;
  }

  /**
   * Runs a task for each number below {@code count}. The caller takes every task that no worker has
   * started, so a busy pool costs parallelism and never progress. The first failure cancels the
   * statement, and is thrown once all tasks have ended.
   */
  public void runAll(int count, EvaluationContext context, IntConsumer task) {
    if (count == 1) {
      task.accept(0);
      return;
    }
    AtomicInteger nextTask = new AtomicInteger();
    CountDownLatch finished = new CountDownLatch(count);
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable drain =
        () -> {
          for (int i = nextTask.getAndIncrement(); i < count; i = nextTask.getAndIncrement()) {
            try {
              task.accept(i);
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
              context.cancel();
            } finally {
              finished.countDown();
            }
          }
        };
    for (int helper = 1; helper < Math.min(count, parallelism); helper++) {
      pool.execute(drain);
    }
    drain.run();
    Uninterruptibles.awaitUninterruptibly(finished);
    Throwable first = failure.get();
    if (first != null) {
      Throwables.throwIfUnchecked(first);
    }
  }

  @Override
  public void close() {
    pool.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(pool);
  }
}
