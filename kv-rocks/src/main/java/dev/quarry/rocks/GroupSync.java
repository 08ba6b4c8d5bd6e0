package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Syncs the log for all commits that were written since the last sync, and then publishes the
 * snapshot that it took before. So plain reads never see what a crash could lose.
 */
final class GroupSync {
  /**
   * So long after commits last shared a sync, they are taken to be still coming from many threads.
   */
  private static final long CROWDED_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /** A group waits for more members at most as long as so many syncs take. */
  private static final int SYNCS_OF_PATIENCE = 8;

  private static final long MAX_GATHERING_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** A sync that is this quick holds a thread up no longer than a short statement does. */
  private static final long QUICK_SYNC_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

  private final Rocks rocks;
  private final Disk disk;
  private final Thread thread = new Thread(this::run, "quarry-sync");

  /** Held for a whole sync, so that snapshots are published in order. */
  private final ReentrantLock publishing = new ReentrantLock();

  private volatile RocksSnapshot published;

  /** The group that the next sync will serve, once it has a member. */
  private @Nullable CompletableFuture<Void> forming;

  private final Crowd crowd = new Crowd();
  private boolean formingMustSync;
  private int members;

  /** How many commits the forming group waits a moment for. */
  private int expectedMembers;

  private boolean closed;

  private volatile long crowdedUntil = System.nanoTime();

  private volatile long lastSyncNanos;
  private volatile Crowd.@Nullable Member lastCommitter;

  private volatile boolean syncOnCommit = true;
  private volatile long syncedVersion;
  private final AtomicLong syncs = new AtomicLong();

  GroupSync(Rocks rocks, Disk disk) {
    this.rocks = rocks;
    this.disk = disk;
    published = rocks.takeSnapshot();
    syncedVersion = published.version();
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** The published snapshot, with one more holder. */
  RocksSnapshot holdPublished() {
    while (true) {
      RocksSnapshot snapshot = published;
      if (snapshot.tryHold()) {
        return snapshot;
      }
    }
  }

  long publishedVersion() {
    return published.version();
  }

  void setSyncOnCommit(boolean on) {
    syncOnCommit = on;
  }

  long syncCount() {
    return syncs.get();
  }

  boolean hasUnsynced() {
    return syncedVersion < rocks.newestVersion();
  }

  /**
   * Completes when all that has been written so far is durable and published.
   *
   * @param mustSync whether to sync even if commits have been excused from it
   */
  synchronized CompletableFuture<Void> join(boolean mustSync) {
    if (closed) {
      return CompletableFuture.failedFuture(outcomeUnknown(Gate.closedFailure()));
    }
    formingMustSync |= mustSync || syncOnCommit;
    if (forming == null) {
      forming = new CompletableFuture<>();
      LockSupport.unpark(thread);
    } else if (syncOnCommit) {
      crowdedUntil = System.nanoTime() + CROWDED_NANOS;
    }
    if (++members == expectedMembers) {
      LockSupport.unpark(thread);
    }
    return forming;
  }

  /** As {@link #join(boolean)}, for a client's commit. */
  synchronized CompletableFuture<Void> join(Crowd.Member committer, boolean mustSync) {
    crowd.count(committer);
    return join(mustSync);
  }

  /** Has the log written, for a commit that is still being applied. */
  @SuppressWarnings("FutureReturnValueIgnored") // the commit's own sync meets the same failure
  void startEarly() {
    join(false);
  }

  /**
   * Whether even a thread that must not wait does best to sync for itself: the last commit was by
   * the same committer, and two switches between threads would take about as long as its sync did.
   */
  boolean isQuickAlone(Crowd.Member committer) {
    if (!committer.equals(lastCommitter)) {
      lastCommitter = committer;
      return false;
    }
    return lastSyncNanos < QUICK_SYNC_NANOS;
  }

  /** As {@link #join}, but on the caller's thread unless others could share the sync. */
  CompletableFuture<Void> leadOrJoin(Crowd.Member committer, boolean mustSync) {
    if (System.nanoTime() - crowdedUntil < 0
        || publishing.hasQueuedThreads()
        || !publishing.tryLock()) {
      return join(committer, mustSync);
    }
    try {
      writeAndPublish(mustSync || syncOnCommit);
      return CompletableFuture.completedFuture(null);
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(outcomeUnknown(e));
    } finally {
      publishing.unlock();
    }
  }

  private void run() {
    while (awaitMembers(Math.min(SYNCS_OF_PATIENCE * lastSyncNanos, MAX_GATHERING_NANOS))) {
      CompletableFuture<Void> group;
      boolean mustSync;

      synchronized (this) {
        group = requireNonNull(forming);
        forming = null;
        mustSync = formingMustSync;
        formingMustSync = false;

        members = 0;
        expectedMembers = 0;
      }
      try {
        publish(mustSync);
        expectMembers(mustSync);
        group.complete(null);
      } catch (RuntimeException | Error e) {
        group.completeExceptionally(outcomeUnknown(e));
      }
    }
  }

  private synchronized void expectMembers(boolean synced) {
    expectedMembers = synced ? crowd.awaited() : 0;
  }

  /** Waits for a group, and then that long at most for it to fill. Returns false once closed. */
  private boolean awaitMembers(long patienceNanos) {
    long deadline = System.nanoTime() + patienceNanos;
    while (true) {
      long left = deadline - System.nanoTime();
      boolean hasGroup;
      synchronized (this) {
        hasGroup = forming != null;
        if (closed || (hasGroup && (members >= expectedMembers || left <= 0))) {
          return hasGroup;
        }
      }
      if (hasGroup) {
        LockSupport.parkNanos(this, left);
      } else {
        LockSupport.park(this);
      }
    }
  }

  /** Syncs on the caller's thread, which spares it two switches between threads. */
  void syncHere() {
    try {
      publish(true);
    } catch (RuntimeException e) {
      throw outcomeUnknown(e);
    }
  }

  private void publish(boolean sync) {
    publishing.lock();
    try {
      writeAndPublish(sync);
    } finally {
      publishing.unlock();
    }
  }

  private void writeAndPublish(boolean sync) {
    long start = System.nanoTime();
    RocksSnapshot spare = rocks.takeSnapshot();
    try {
      if (disk.writeLog(rocks, sync)) {
        lastSyncNanos = System.nanoTime() - start;
      }
      RocksSnapshot durable = spare;
      spare = published;
      published = durable;
      if (sync) {
        syncedVersion = durable.version();
        syncs.incrementAndGet();
      }
    } finally {
      spare.close();
    }
  }

  private static StoreException outcomeUnknown(Throwable cause) {
    return new StoreException(
        StoreException.Reason.OUTCOME_UNKNOWN,
        "the log could not be synced: " + cause.getMessage(),
        cause);
  }

  /** Serves a last group, and stops. */
  @SuppressWarnings("FutureReturnValueIgnored") // its other members hear of a failure
  void close() {
    synchronized (this) {
      join(true);
      closed = true;
    }
    LockSupport.unpark(thread);
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
