package dev.quarry.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Store;
import java.time.Duration;
import java.util.function.Supplier;

/** Lets the nodes of a cluster take turns at brief work. */
final class Leases {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

  private Leases() {}

  /** Runs work while no other node runs any of that name. On a lone node, it just runs it. */
  static <T> T inTurn(Store store, String name, Supplier<T> work) {
    Cluster cluster = store.cluster();
    if (cluster == null) {
      return work.get();
    }
    String lease = "catalog/" + name;
    while (!cluster.tryLease(lease, Thread.currentThread().getId())) {
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
    try {
      return work.get();
    } finally {
      cluster.release(lease);
    }
  }
}
