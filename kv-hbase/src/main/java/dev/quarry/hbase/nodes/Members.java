package dev.quarry.hbase.nodes;

import com.google.common.collect.Sets;
import dev.quarry.hbase.calls.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.zookeeper.Watcher;

/** Who is in the cluster. A node counts as gone only once the clock has expelled it. */
public final class Members {
  private final Keeper keeper;
  private final Clock clock;
  private final Set<Long> present = ConcurrentHashMap.newKeySet();
  private final Set<Long> gone = ConcurrentHashMap.newKeySet();

  /** Registers this node: first in ZooKeeper, so that nobody takes a member for dead. */
  public Members(Keeper keeper, Clock clock, Runnable onExpulsion) {
    this.keeper = keeper;
    this.clock = clock;
    keeper.start(onExpulsion);
    keeper.create(pathOf(clock.node()), new byte[0]);
    clock.admit().forEach(this::contains);
  }

  static String pathOf(long node) {
    return Keeper.NODES + "/" + node;
  }

  public long self() {
    return clock.node();
  }

  public boolean contains(long node) {
    if (present.contains(node) || gone.contains(node)) {
      return !gone.contains(node);
    }
    keeper.catchUp();
    if (keeper.get(pathOf(node)) == null) {
      expel(node);
      return false;
    }
    present.add(node);
    return true;
  }

  private void expel(long node) {
    clock.expel(node);
    gone.add(node);
    present.remove(node);
  }

  /** Looks who is there now, and expels those that have gone. */
  Set<Long> refresh(Watcher watcher) {
    Set<Long> before = Set.copyOf(present);
    Set<Long> now =
        keeper.children(Keeper.NODES, watcher).stream()
            .map(Long::valueOf)
            .collect(Collectors.toSet());
    now.stream().filter(node -> !gone.contains(node)).forEach(present::add);
    Sets.difference(before, now).forEach(this::expel);
    return now;
  }
}
