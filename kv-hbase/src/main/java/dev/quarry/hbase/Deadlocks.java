package dev.quarry.hbase;

import dev.quarry.hbase.nodes.Activities;
import dev.quarry.hbase.proto.Activity.Running;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds cycles of waits across all nodes. Each waiter looks for itself, and all agree on the
 * victim: the one with the fewest writes, and of those the last to wait.
 */
final class Deadlocks {
  private static final Comparator<Running> VICTIM_FIRST =
      Comparator.comparingLong(Running::getWrites)
          .thenComparing(Comparator.comparingLong(Running::getWaitingSince).reversed())
          .thenComparing(Comparator.comparingLong(Running::getId).reversed());

  private final Activities activities;
  private volatile Consumer<List<LockWait>> listener = cycle -> {};

  Deadlocks(Activities activities) {
    this.activities = activities;
  }

  void setListener(Consumer<List<LockWait>> newListener) {
    listener = newListener;
  }

  /** Throws if the waiter is the victim of a cycle. */
  void check(Running waiter) {
    List<Running> path = new ArrayList<>(List.of(waiter));
    if (closesCycle(path, new HashSet<>())) {
      listener.accept(
          IntStream.range(0, path.size())
              .mapToObj(i -> describe(path.get(i), path.get((i + 1) % path.size())))
              .toList());
      throw new StoreException(Reason.DEADLOCK, "waits for locks form a cycle");
    }
  }

  /** Extends a path back to its start, through none that would be a likelier victim. */
  private boolean closesCycle(List<Running> path, Set<Long> seen) {
    for (long id : path.get(path.size() - 1).getWaitsForList()) {
      if (id == path.get(0).getId()) {
        return true;
      }
      Running blocker = seen.add(id) ? activities.find(id) : null;
      if (blocker != null && VICTIM_FIRST.compare(path.get(0), blocker) < 0) {
        path.add(blocker);
        if (closesCycle(path, seen)) {
          return true;
        }
        path.remove(path.size() - 1);
      }
    }
    return false;
  }

  List<LockWait> waitsOf(Running waiter) {
    return waiter.getWaitsForList().stream()
        .map(activities::find)
        .filter(Objects::nonNull)
        .map(blocker -> describe(waiter, blocker))
        .toList();
  }

  private static LockWait describe(Running waiter, Running blocker) {
    return new LockWait(
        waiter.getOwner(),
        blocker.getOwner(),
        waiter.getSpace(),
        waiter.getExclusive(),
        Duration.ofMillis(Math.max(0, System.currentTimeMillis() - waiter.getWaitingSince())));
  }
}
