package dev.quarry.catalog;

import dev.quarry.kv.Cluster;
import dev.quarry.kv.Store;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Draws from a counter in the store and keeps no values in stock, so they ascend across nodes.
 * Threads that draw at the same time share one exchange. A value that is {@linkplain #raiseTo given
 * explicitly} is only a floor on this node, until the next draw or {@link #share}.
 */
final class SharedSequence extends Sequence {
  private final Store store;
  private final Cluster cluster;
  private final byte[] key;
  private final Queue<Draw> waiting = new ConcurrentLinkedQueue<>();

  /** What the counter was when this node last saw it. */
  private volatile long stored;

  private static final class Draw {
    final long count;
    final long step;
    final long offset;
    final long max;
    long first;
    boolean served;

    Draw(long count, long step, long offset, long max) {
      this.count = count;
      this.step = step;
      this.offset = offset;
      this.max = max;
    }
  }

  SharedSequence(Store store, Cluster cluster, byte[] key) {
    super(0);
    this.store = store;
    this.cluster = cluster;
    this.key = key;
  }

  @Override
  public long last() {
    long counter = store.counter(key);
    long floor = super.last();
    return Long.compareUnsigned(counter, floor) < 0 ? floor : counter;
  }

  @Override
  public long draw(long count, long step, long offset, long max) {
    Draw draw = new Draw(count, step, offset, max);
    waiting.add(draw);
    synchronized (this) {
      try {
        if (!draw.served) {
          serveWaiting();
        }
        return draw.first;
      } finally {
        waiting.remove(draw);
      }
    }
  }

  /** Makes sure that other nodes draw above the values that were given explicitly here. */
  void share() {
    if (Long.compareUnsigned(super.last(), stored) > 0) {
      serveWaiting();
    }
  }

  private synchronized void serveWaiting() {
    List<Draw> draws = Lists.filter(List.copyOf(waiting), draw -> !draw.served);
    for (boolean done = false; !done; ) {
      long expected = stored;
      Sequence trial = new Sequence(expected);
      trial.raiseTo(super.last());
      for (Draw draw : draws) {
        draw.first = trial.draw(draw.count, draw.step, draw.offset, draw.max);
      }
      long found =
          trial.last() == expected
              ? expected
              : cluster.compareAndExchange(key, expected, trial.last());
      done = found == expected;
      stored = done ? trial.last() : found;
    }
    draws.forEach(draw -> draw.served = true);
  }
}
