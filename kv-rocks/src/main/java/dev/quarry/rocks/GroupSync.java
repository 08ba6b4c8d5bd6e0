package dev.quarry.rocks;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Syncs the log for all commits that were written since the last sync, and then publishes the
 * snapshot that it took before. So plain reads never see what a crash could lose.
 */
final class GroupSync {
  private final Rocks rocks;
  private final Thread thread = new Thread(this::run, "quarry-sync");
  private volatile RocksSnapshot published;

  /** The group that the next sync will serve, once it has a member. */
  private @Nullable CompletableFuture<Void> forming;

  private boolean closed;

  GroupSync(Rocks rocks) {
    this.rocks = rocks;
    published = rocks.takeSnapshot();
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

  /** Completes when all that has been written so far is durable and published. */
  synchronized CompletableFuture<Void> join() {
    if (closed) {
      return CompletableFuture.failedFuture(outcomeUnknown(Gate.closedFailure()));
    }
    if (forming == null) {
      forming = new CompletableFuture<>();
      LockSupport.unpark(thread);
    }
    return forming;
  }

  private void run() {
    while (true) {
      CompletableFuture<Void> group;
      synchronized (this) {
        group = forming;
        forming = null;
        if (group == null && closed) {
          return;
        }
      }
      if (group == null) {
        LockSupport.park(this);
        continue;
      }
      try {
        sync();
        group.complete(null);
      } catch (RuntimeException | OutOfMemoryError e) {
        group.completeExceptionally(outcomeUnknown(e));
      }
    }
  }

  private void sync() {
    RocksSnapshot spare = rocks.takeSnapshot();
    try {
      rocks.run(db -> db.flushWal(true));
      RocksSnapshot durable = spare;
      spare = published;
      published = durable;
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

  /** Serves the last group, and stops. */
  void close() {
    synchronized (this) {
      closed = true;
    }
    LockSupport.unpark(thread);
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
