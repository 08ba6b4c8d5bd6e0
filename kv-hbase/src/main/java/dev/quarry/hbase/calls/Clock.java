package dev.quarry.hbase.calls;

import com.google.common.collect.TreeMultiset;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.ClockChange;
import dev.quarry.hbase.proto.ClockState;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * This node's side of the cluster's clock. Threads that need a time together share one call, but
 * never one that had begun before they asked.
 */
public final class Clock {
  private final Regions regions;
  private final long node;
  private final Runnable onExpulsion;

  /** The times that are in use, whose versions must be kept. */
  private final TreeMultiset<Long> pinned = TreeMultiset.create();

  private final Object calling = new Object();

  /** What those who ask now will get. Guarded by {@link #calling}, as is the flag. */
  private CompletableFuture<Long> next = new CompletableFuture<>();

  private CompletableFuture<?> previous = CompletableFuture.completedFuture(null);
  private boolean nextHasCaller;
  private volatile long latest;

  /** Gets a number for a new node, which is not yet a member. */
  public Clock(Regions regions, Runnable onExpulsion) {
    this.regions = regions;
    this.onExpulsion = onExpulsion;
    node = send(regions, ClockChange.Kind.NUMBER_NODE, 0, 0).getClock().getLastNode();
  }

  private static Answer send(Regions regions, ClockChange.Kind kind, long node, long oldest) {
    return regions.call(
        Layout.CLOCK,
        Call.newBuilder()
            .setClock(ClockChange.newBuilder().setKind(kind).setNode(node).setOldest(oldest)));
  }

  private ClockState change(ClockChange.Kind kind, long subject, long oldest) {
    Answer answer = send(regions, kind, subject, oldest);
    if (answer.getStatus() == Answer.Status.EXPELLED) {
      onExpulsion.run();
      throw new StoreException(Reason.CLOSED, "this node has been expelled from its cluster");
    }
    return answer.getClock();
  }

  public long node() {
    return node;
  }

  /** Makes this node a member, and returns them all. */
  public Set<Long> admit() {
    ClockState state = change(ClockChange.Kind.ADMIT, node, 0);
    latest = state.getTime();
    // Any node may have been expelled before this one came.
    regions.noteExpulsion(latest);
    return state.getOldestMap().keySet();
  }

  /** When this returns, the other node can neither take a snapshot nor commit behind our reads. */
  public void expel(long other) {
    regions.noteExpulsion(change(ClockChange.Kind.EXPEL, other, 0).getTime());
  }

  /** A time after every commit that has been acknowledged, and every snapshot taken so far. */
  public long now() {
    CompletableFuture<Long> mine;
    CompletableFuture<?> running;
    synchronized (calling) {
      mine = next;
      running = nextHasCaller ? null : previous;
      nextHasCaller = true;
    }
    if (running != null) {
      running.exceptionally(failure -> null).join();
      synchronized (calling) {
        previous = mine;
        next = new CompletableFuture<>();
        nextHasCaller = false;
      }
      try {
        latest = change(ClockChange.Kind.TICK, node, 0).getTime();
        mine.complete(latest);
      } catch (RuntimeException | Error e) {
        mine.completeExceptionally(e);
      }
    }
    StoreException.await(mine.thenRun(() -> {}));
    return mine.join();
  }

  /** Keeps what any later time may need, until the result is {@linkplain #unpin given back}. */
  public synchronized long pin() {
    long time = latest;
    pinned.add(time);
    return time;
  }

  public synchronized void unpin(long time) {
    pinned.remove(time);
  }

  /** Tells the earliest time that this node may still use, and returns that of each member. */
  public Map<Long, Long> reportOldest() {
    now();
    long oldest;
    synchronized (this) {
      oldest = pinned.isEmpty() ? latest : pinned.elementSet().first();
    }
    return change(ClockChange.Kind.REPORT_OLDEST, node, oldest).getOldestMap();
  }
}
