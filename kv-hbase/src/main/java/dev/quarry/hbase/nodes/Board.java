package dev.quarry.hbase.nodes;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.zookeeper.Watcher;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The notices of all nodes: it posts this one's, and has a member follow those of the others. */
final class Board {
  private static final Logger LOG = LoggerFactory.getLogger(Board.class);
  private static final Duration RETRY = Duration.ofMillis(200);

  private final Keeper keeper;
  private final Members members;
  private final AtomicLong lastNotice = new AtomicLong();
  private final Map<String, Foreign> followed = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("quarry-notice-%d").setDaemon(true).build());

  /** Has a permit when nodes or notices may have changed. */
  private final Semaphore news = new Semaphore(0);

  private final Watcher newsWatcher = event -> news.release();
  private final Set<Long> knownNodes = new HashSet<>();
  private volatile boolean closed;

  Board(Keeper keeper, Members members) {
    this.keeper = keeper;
    this.members = members;
  }

  void join(Cluster.Member member) {
    read(member);
    List<Foreign> standing = List.copyOf(followed.values());
    threads.execute(() -> keepReading(member));
    standing.forEach(notice -> Uninterruptibles.awaitUninterruptibly(notice.settled));
  }

  private void keepReading(Cluster.Member member) {
    for (news.acquireUninterruptibly(); !closed; news.acquireUninterruptibly()) {
      news.drainPermits();
      try {
        read(member);
      } catch (RuntimeException e) {
        if (!closed) {
          LOG.warn("The other nodes could not be followed, which is tried again", e);
          Uninterruptibles.sleepUninterruptibly(RETRY);
        }
        news.release();
      }
    }
    followed.values().forEach(Foreign::withdraw);
  }

  /** A node's notices go with it, so they are listed first: then its leaving is seen too. */
  private void read(Cluster.Member member) {
    Set<String> notices = Set.copyOf(keeper.children(Keeper.NOTICES, newsWatcher));
    Set<Long> nodes = members.refresh(newsWatcher);
    for (long node : List.copyOf(Sets.difference(knownNodes, nodes))) {
      member.left(node);
      knownNodes.remove(node);
    }
    knownNodes.addAll(nodes);
    for (String name : List.copyOf(Sets.difference(followed.keySet(), notices))) {
      requireNonNull(followed.remove(name)).withdraw();
    }
    for (String name : notices) {
      byte[] content =
          followed.containsKey(name) || name.startsWith(members.self() + "-")
              ? null
              : keeper.get(Keeper.NOTICES + "/" + name);
      if (content != null) {
        Foreign notice = new Foreign(name, content);
        followed.put(name, notice);
        threads.execute(() -> follow(notice, member));
      }
    }
  }

  /** The poster is waiting, so a fault of the store is outlasted. */
  private void follow(Foreign notice, Cluster.Member member) {
    do {
      try {
        member.follow(notice);
        return;
      } catch (StoreException e) {
        LOG.warn("A notice of another node could not be followed: {}", e.getMessage());
      }
    } while (!Uninterruptibles.awaitUninterruptibly(notice.withdrawn, RETRY));
  }

  private static String acknowledgement(String notice, long node) {
    return Keeper.ACKNOWLEDGEMENTS + "/" + notice + "-" + node;
  }

  private final class Foreign implements Cluster.ForeignNotice {
    final CountDownLatch withdrawn = new CountDownLatch(1);
    final CountDownLatch settled = new CountDownLatch(1);
    private final String path;
    private final byte[] content;
    private boolean acknowledged;

    Foreign(String name, byte[] content) {
      path = acknowledgement(name, members.self());
      this.content = content;
    }

    @Override
    public byte[] content() {
      return content;
    }

    @Override
    public synchronized void acknowledge() {
      if (!isWithdrawn()) {
        acknowledged = true;
        keeper.create(path, new byte[0]);
        settled.countDown();
      }
    }

    synchronized void withdraw() {
      withdrawn.countDown();
      settled.countDown();
      if (acknowledged && !closed) {
        keeper.deleteInBackground(path);
      }
    }

    @Override
    public boolean isWithdrawn() {
      return withdrawn.getCount() == 0;
    }

    @Override
    public void awaitWithdrawal() {
      Uninterruptibles.awaitUninterruptibly(withdrawn);
    }
  }

  Cluster.Notice post(byte[] content) {
    Own notice = new Own(members.self() + "-" + lastNotice.incrementAndGet());
    try {
      keeper.create(notice.path, content);
      // A node that comes later finds the notice when it joins.
      notice.awaited.addAll(members.refresh(newsWatcher));
    } catch (RuntimeException e) {
      notice.close();
      throw e;
    }
    notice.awaited.remove(members.self());
    return notice;
  }

  private final class Own implements Cluster.Notice {
    final Deque<Long> awaited = new ArrayDeque<>();
    final String path;
    private final String name;
    private final Semaphore changes = new Semaphore(0);
    private final Watcher watcher = event -> changes.release();

    Own(String name) {
      this.name = name;
      path = Keeper.NOTICES + "/" + name;
    }

    @Override
    public boolean awaitAcknowledged(Duration limit) {
      Stopwatch waited = Stopwatch.createStarted();
      while (!awaited.isEmpty()) {
        long node = awaited.element();
        Duration left = limit.minus(waited.elapsed());
        if (!members.contains(node) || keeper.exists(acknowledgement(name, node), watcher)) {
          awaited.remove();
        } else if (left.isNegative()) {
          return false;
        } else {
          boolean unused =
              Uninterruptibles.tryAcquireUninterruptibly(changes, Comparators.min(left, RETRY));
        }
      }
      return true;
    }

    @Override
    public void close() {
      if (!closed) {
        keeper.deleteInBackground(path);
      }
    }
  }

  void close() {
    closed = true;
    news.release();
    followed.values().forEach(Foreign::withdraw);
    threads.shutdown();
  }
}
