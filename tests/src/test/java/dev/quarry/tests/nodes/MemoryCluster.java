package dev.quarry.tests.nodes;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The members, notices and leases of a cluster whose nodes are all in this process. */
final class MemoryCluster {
  private final Store store;
  private final Map<Long, Node> members = new HashMap<>();
  private final Set<Posted> notices = new HashSet<>();
  private final Map<String, Lease> leases = new HashMap<>();
  private long lastNode;

  private record Lease(Node node, long owner) {}

  MemoryCluster(Store store) {
    this.store = store;
  }

  synchronized Node newNode() {
    Node node = new Node(++lastNode);
    members.put(node.number, node);
    return node;
  }

  private synchronized boolean await(BooleanSupplier condition, Duration limit) {
    long end = System.nanoTime() + limit.toNanos();
    try {
      while (!condition.getAsBoolean() && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return condition.getAsBoolean();
  }

  private final class Posted implements Cluster.Notice {
    final Node author;
    final byte[] content;
    final Set<Node> acknowledged = new HashSet<>();
    final Map<Node, Copy> copies = new HashMap<>();

    Posted(Node author, byte[] content) {
      this.author = author;
      this.content = content;
      acknowledged.add(author);
    }

    void showTo(Node node) {
      Cluster.Member member = node.member;
      if (member != null && node != author) {
        Copy copy = new Copy(this, node);
        copies.put(node, copy);
        Thread follower = new Thread(() -> member.follow(copy), "follower");
        follower.setDaemon(true);
        follower.start();
      }
    }

    void withdraw() {
      notices.remove(this);
      copies.values().forEach(copy -> copy.withdrawal.countDown());
      MemoryCluster.this.notifyAll();
    }

    @Override
    public boolean awaitAcknowledged(Duration limit) {
      author.checkAlive();
      return await(() -> acknowledged.containsAll(members.values()), limit);
    }

    @Override
    public void close() {
      synchronized (MemoryCluster.this) {
        if (author.alive) {
          withdraw();
        }
      }
    }
  }

  private final class Copy implements Cluster.ForeignNotice {
    final Posted notice;
    final Node reader;
    final CountDownLatch withdrawal = new CountDownLatch(1);

    Copy(Posted notice, Node reader) {
      this.notice = notice;
      this.reader = reader;
    }

    @Override
    public byte[] content() {
      return notice.content;
    }

    @Override
    public void acknowledge() {
      synchronized (MemoryCluster.this) {
        notice.acknowledged.add(reader);
        MemoryCluster.this.notifyAll();
      }
    }

    @Override
    public boolean isWithdrawn() {
      return withdrawal.getCount() == 0;
    }

    @Override
    public void awaitWithdrawal() {
      Uninterruptibles.awaitUninterruptibly(withdrawal);
    }
  }

  /** One node's side. */
  final class Node implements Cluster {
    private final long number;
    private @Nullable Member member;
    private volatile boolean alive = true;

    private Node(long number) {
      this.number = number;
    }

    void checkAlive() {
      if (!alive) {
        throw new StoreException(StoreException.Reason.CLOSED, "expelled");
      }
    }

    /** Its notices stand until the others have dealt with its end. */
    void leave() {
      List<Node> others;
      synchronized (MemoryCluster.this) {
        if (!alive) {
          return;
        }
        alive = false;
        members.remove(number);
        leases.values().removeIf(lease -> lease.node == this);
        others = List.copyOf(members.values());
        MemoryCluster.this.notifyAll();
      }
      for (Node other : others) {
        if (other.member != null) {
          other.member.left(number);
        }
      }
      synchronized (MemoryCluster.this) {
        for (Posted notice : List.copyOf(notices)) {
          Copy own = notice.copies.get(this);
          if (notice.author == this) {
            notice.withdraw();
          } else if (own != null) {
            own.withdrawal.countDown();
          }
        }
      }
    }

    @Override
    public long node() {
      return number;
    }

    @Override
    public boolean isMember(long node) {
      synchronized (MemoryCluster.this) {
        return members.containsKey(node);
      }
    }

    @Override
    public void join(Member joining) {
      synchronized (MemoryCluster.this) {
        member = joining;
        for (Posted notice : notices) {
          notice.showTo(this);
        }
        for (Posted notice : List.copyOf(notices)) {
          await(
              () -> notice.acknowledged.contains(this) || !notices.contains(notice),
              Duration.ofDays(1));
        }
      }
    }

    @Override
    public Notice post(byte[] content) {
      synchronized (MemoryCluster.this) {
        checkAlive();
        Posted notice = new Posted(this, content);
        notices.add(notice);
        members.values().forEach(notice::showTo);
        return notice;
      }
    }

    @Override
    public boolean tryLease(String name, long owner) {
      synchronized (MemoryCluster.this) {
        checkAlive();
        return leases.putIfAbsent(name, new Lease(this, owner)) == null;
      }
    }

    @Override
    public void release(String name) {
      synchronized (MemoryCluster.this) {
        leases.computeIfPresent(name, (unused, lease) -> lease.node == this ? null : lease);
      }
    }

    @Override
    public OptionalLong leaseHolder(String name) {
      synchronized (MemoryCluster.this) {
        Lease lease = leases.get(name);
        return lease == null ? OptionalLong.empty() : OptionalLong.of(lease.owner);
      }
    }

    @Override
    public long compareAndExchange(byte[] counter, long expected, long value) {
      synchronized (MemoryCluster.this) {
        checkAlive();
        long found = store.counter(counter);
        if (found == expected) {
          Transaction transaction = store.newTransaction();
          transaction.raiseCounter(counter, value);
          transaction.commitAndSync();
        }
        return found;
      }
    }

    @Override
    public void setExpulsionListener(Consumer<String> listener) {}
  }
}
