package dev.quarry.kv;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a rare, long job over the cores. Its threads end with the job, whereas those of the JVM's
 * common pool would outlive the database.
 */
public final class Parallel {
  private Parallel() {}

  /**
   * Applies a function to each part, also on the caller's thread. After a failure no further part
   * is begun, and the failure is thrown once the running ones have ended.
   */
  public static <T, R> List<R> map(List<T> parts, Function<T, R> function) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(parts.size());
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < parts.size(); ) {
              results.set(i, function.apply(parts.get(i)));
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    List<Thread> helpers = new ArrayList<>();
    try {
      for (int i = Math.min(parts.size(), Runtime.getRuntime().availableProcessors()); i > 1; i--) {
        Thread helper = new Thread(work, "quarry-helper");
        helper.setDaemon(true);
        helper.start();
        helpers.add(helper);
      }
      work.run();
    } finally {
      helpers.forEach(Uninterruptibles::joinUninterruptibly);
    }
    Throwable first = failure.get();
    if (first != null) {
      Throwables.throwIfUnchecked(first);
    }
    return IntStream.range(0, parts.size()).mapToObj(results::get).toList();
  }
}
