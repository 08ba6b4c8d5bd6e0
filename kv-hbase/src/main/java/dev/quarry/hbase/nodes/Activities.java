package dev.quarry.hbase.nodes;

import com.google.common.base.Stopwatch;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.hbase.proto.Activity;
import dev.quarry.hbase.proto.Activity.Running;
import dev.quarry.kv.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Which transactions are running on each node, and whom they wait for. What is known of another
 * node may be a moment old: one that has ended may still seem to run, but never the reverse.
 */
public final class Activities {
  /** A transaction's id is its node's number, and then a count of this many bits. */
  private static final int COUNT_BITS = 40;

  private static final Duration FRESH = Duration.ofMillis(100);
  private static final Duration IDLE_PUBLISHING = Duration.ofSeconds(1);

  private final Keeper keeper;
  private final Members members;
  private final Map<Long, Local> running = new ConcurrentHashMap<>();
  private final LoadingCache<Long, Activity> others;
  private final Stopwatch sincePublishing = Stopwatch.createStarted();
  private Activity published = Activity.getDefaultInstance();
  private long lastId;

  /** A transaction of this node, from its first lock until its last one is gone. */
  public static final class Local {
    public final long id;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile Running state;

    private Local(long id, long owner) {
      this.id = id;
      state = Running.newBuilder().setId(id).setOwner(owner).build();
    }

    public Running state() {
      return state;
    }

    public void setState(Running newState) {
      state = newState;
    }
  }

  public Activities(Keeper keeper, Members members) {
    this.keeper = keeper;
    this.members = members;
    lastId = members.self() << COUNT_BITS;
    others = CacheBuilder.newBuilder().expireAfterWrite(FRESH).build(CacheLoader.from(this::read));
  }

  public synchronized Local begin(long owner) {
    Local transaction = new Local(++lastId, owner);
    running.put(transaction.id, transaction);
    return transaction;
  }

  /** Any lock that it still has may now be cleared by whoever meets it. */
  public void end(Local transaction) {
    running.remove(transaction.id);
    transaction.ended.countDown();
  }

  private static long nodeOf(long transaction) {
    return transaction >>> COUNT_BITS;
  }

  public boolean hasEnded(long transaction) {
    long node = nodeOf(transaction);
    if (node == members.self()) {
      return !running.containsKey(transaction);
    } else if (!members.contains(node)) {
      return true;
    }
    Activity activity = others.getUnchecked(node);
    return transaction <= activity.getLastTransaction() && find(transaction, activity) == null;
  }

  /** Null if it has ended, or its node has not told of it yet. */
  public @Nullable Running find(long transaction) {
    Local local = running.get(transaction);
    if (local != null || nodeOf(transaction) == members.self()) {
      return local == null ? null : local.state;
    }
    return find(transaction, others.getUnchecked(nodeOf(transaction)));
  }

  private static @Nullable Running find(long transaction, Activity activity) {
    return activity.getRunningList().stream()
        .filter(each -> each.getId() == transaction)
        .findAny()
        .orElse(null);
  }

  private Activity read(long node) {
    try {
      byte[] content = keeper.get(Members.pathOf(node));
      return content == null ? Activity.getDefaultInstance() : Activity.parseFrom(content);
    } catch (IOException | StoreException e) {
      // To know nothing is safe: it only makes waits longer.
      return Activity.getDefaultInstance();
    }
  }

  /** Waits that long, or less if the transaction is this node's and ends. */
  public void pause(long transaction, Duration duration) {
    Local local = running.get(transaction);
    if (local != null) {
      boolean unused = Uninterruptibles.awaitUninterruptibly(local.ended, duration);
    } else if (nodeOf(transaction) != members.self()) {
      Uninterruptibles.sleepUninterruptibly(duration);
    }
  }

  /** To be called often, by one thread. Only a change in waits is told at once. */
  public void publish() {
    Activity.Builder now = Activity.newBuilder();
    synchronized (this) {
      now.setLastTransaction(lastId);
      running.values().forEach(transaction -> now.addRunning(transaction.state));
    }
    Activity activity = now.build();
    boolean isDue = sincePublishing.elapsed().compareTo(IDLE_PUBLISHING) > 0;
    if (isDue ? !activity.equals(published) : !waits(activity).equals(waits(published))) {
      keeper.set(Members.pathOf(members.self()), activity.toByteArray());
      published = activity;
      sincePublishing.reset().start();
    }
  }

  private static List<Running> waits(Activity activity) {
    return activity.getRunningList().stream().filter(each -> each.getWaitsForCount() > 0).toList();
  }
}
