package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import dev.quarry.catalog.lock.Waiter;
import dev.quarry.expression.NamedLocks;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.StoreException;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The locks of GET_LOCK. They last until they are released or their connection ends, whatever its
 * transactions do. In a cluster, the connection that has a name on its node goes on to lease it.
 */
final class NamedLockTable {
  private final Map<String, User> holders = new HashMap<>();

  private final @Nullable Cluster cluster;

  NamedLockTable(@Nullable Cluster cluster) {
    this.cluster = cluster;
  }

  /** A name goes by a number in the cluster, so that a lease can tell which one is waited for. */
  private static long numberOf(String name) {
    return Hashing.sha256().hashString(name, UTF_8).asLong();
  }

  private static String leaseOf(String name) {
    return leaseOf(numberOf(name));
  }

  private static String leaseOf(long number) {
    return "user/" + number;
  }

  private static String waitOf(long connection) {
    return "wait/" + connection;
  }

  /** One connection's side of the locks. */
  final class User implements NamedLocks {
    private final long id;
    private final Waiter waiter;
    private final Multiset<String> held = HashMultiset.create();
    private @Nullable String wanted;

    User(long id, Waiter waiter) {
      this.id = id;
      this.waiter = waiter;
    }

    @Override
    public boolean acquire(String name, Duration timeout) {
      boolean mayCloseCycle = !held.isEmpty() && !timeout.isZero();
      boolean has =
          held.contains(name)
              || ((cluster != null && mayCloseCycle)
                  ? takeInView(name, timeout, cluster)
                  : take(name, timeout));
      if (has) {
        held.add(name);
      }
      return has;
    }

    private boolean take(String name, Duration timeout) {
      long start = System.nanoTime();
      return takeHere(name, timeout) && lease(name, timeout.minusNanos(System.nanoTime() - start));
    }

    /** Shows the wait to all nodes, and fails if it closes a cycle among theirs. */
    private boolean takeInView(String name, Duration timeout, Cluster nodes) {
      nodes.tryLease(waitOf(id), numberOf(name));
      try {
        Set<Long> waiters = new HashSet<>();
        OptionalLong holder = nodes.leaseHolder(leaseOf(name));
        while (holder.isPresent() && waiters.add(holder.getAsLong())) {
          OptionalLong awaited = nodes.leaseHolder(waitOf(holder.getAsLong()));
          holder = awaited.isEmpty() ? awaited : nodes.leaseHolder(leaseOf(awaited.getAsLong()));
        }
        if (waiters.contains(id)) {
          throw new SqlException(ErrorCode.NAMED_LOCK_DEADLOCK);
        }
        return take(name, timeout);
      } finally {
        nodes.release(waitOf(id));
      }
    }

    private boolean takeHere(String name, Duration timeout) {
      synchronized (NamedLockTable.this) {
        if (!timeout.isZero() && wouldDeadlock(name)) {
          throw new SqlException(ErrorCode.NAMED_LOCK_DEADLOCK);
        }
        wanted = name;
        try {
          if (!waiter.await(NamedLockTable.this, () -> !holders.containsKey(name), timeout)) {
            return false;
          }
        } finally {
          wanted = null;
        }
        holders.put(name, this);
        return true;
      }
    }

    private boolean lease(String name, Duration timeout) {
      boolean leased = false;
      try {
        leased = cluster == null || waiter.poll(() -> cluster.tryLease(leaseOf(name), id), timeout);
        return leased;
      } finally {
        if (!leased) {
          freeHere(name);
        }
      }
    }

    private boolean wouldDeadlock(String name) {
      User holder = holders.get(name);
      while (holder != null && holder != this) {
        holder = holder.wanted == null ? null : holders.get(holder.wanted);
      }
      return holder == this;
    }

    @Override
    public boolean release(String name) {
      int timesHeld = held.remove(name, 1);
      if (timesHeld == 1) {
        free(name);
      }
      return timesHeld > 0;
    }

    @Override
    public long releaseAll() {
      int count = held.size();
      held.elementSet().forEach(this::free);
      held.clear();
      return count;
    }

    private void free(String name) {
      try {
        if (cluster != null) {
          cluster.release(leaseOf(name));
        }
      } catch (StoreException e) {
        LoggerFactory.getLogger(NamedLockTable.class)
            .warn("A named lock may last until this node has left: {}", e.getMessage());
      }
      freeHere(name);
    }

    private void freeHere(String name) {
      synchronized (NamedLockTable.this) {
        holders.remove(name);
        NamedLockTable.this.notifyAll();
      }
    }

    @Override
    public OptionalLong holder(String name) {
      if (cluster != null) {
        return cluster.leaseHolder(leaseOf(name));
      }
      synchronized (NamedLockTable.this) {
        User holder = holders.get(name);
        return holder == null ? OptionalLong.empty() : OptionalLong.of(holder.id);
      }
    }
  }
}
