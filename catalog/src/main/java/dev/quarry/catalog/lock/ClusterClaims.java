package dev.quarry.catalog.lock;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.proto.NoticeRecord;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.StoreException;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Takes each lock on this node, and then posts a notice by which the others take it too, as {@link
 * Mirrors}. If they are slow to answer, it lets go everywhere and tries again. That settles claims
 * that race, and frees whoever is waiting here for this claim while holding it up elsewhere.
 */
final class ClusterClaims extends Claims {
  /** It grows, so that in the end it outlasts the transactions that must drain. */
  private static final long FIRST_PATIENCE_MILLIS = 300;

  private static final long LONGEST_PATIENCE_MILLIS = 30_000;

  /** Long enough for the others to notice that a notice is gone. */
  private static final long PAUSE_MILLIS = 75;

  private static final AtomicLong OWNERS = new AtomicLong();

  private final Cluster cluster;
  private final Waiter waiter;
  private final Map<Claim, Cluster.Notice> notices = new HashMap<>();
  private Cluster.@Nullable Notice readLock;
  private long owner;

  ClusterClaims(
      MetadataLocks.User tables, GlobalReadLock.User global, Waiter waiter, Cluster cluster) {
    super(tables, global);
    this.waiter = waiter;
    this.cluster = cluster;
  }

  @Override
  void claim(Claim claim) {
    if (notices.isEmpty()) {
      // Mirrors of earlier claims may linger, and must not seem to form a cycle with this one.
      owner = OWNERS.incrementAndGet();
    }
    notices.put(
        claim,
        takeEverywhere(
            noticeOf(claim, Admission.NOTHING),
            () -> super.claim(claim),
            () -> super.release(claim)));
  }

  @Override
  void admit(Claim claim, Admission admission) {
    Admission before = claim.admission;
    if (admission == before) {
      return;
    }
    boolean admitsLess = admission.compareTo(before) < 0;
    Cluster.Notice next =
        takeEverywhere(
            noticeOf(claim, admission),
            () -> super.admit(claim, admission),
            () -> super.admit(claim, admitsLess ? before : admission));
    withdraw(requireNonNull(notices.put(claim, next)));
  }

  private NoticeRecord noticeOf(Claim claim, Admission admission) {
    return NoticeRecord.newBuilder()
        .setClaim(claim.toNotice(admission).setNode(cluster.node()).setOwner(owner))
        .build();
  }

  @Override
  void release(Claim claim) {
    super.release(claim);
    withdraw(notices.remove(claim));
  }

  @Override
  void lockDatabase() {
    if (readLock == null) {
      readLock =
          takeEverywhere(
              NoticeRecord.newBuilder().setReadLock(true).build(),
              super::lockDatabase,
              super::unlockDatabase);
    }
  }

  @Override
  void unlockDatabase() {
    super.unlockDatabase();
    withdraw(readLock);
    readLock = null;
  }

  private Cluster.Notice takeEverywhere(NoticeRecord content, Runnable takeHere, Runnable undo) {
    long start = System.nanoTime();
    try {
      for (long patience = FIRST_PATIENCE_MILLIS;
          ;
          patience = Math.min(patience * 3 / 2, LONGEST_PATIENCE_MILLIS)) {
        takeHere.run();
        Duration limit = Duration.ofMillis(scattered(patience));
        Duration left = waiter.timeLeft(start);
        Cluster.Notice notice = offer(content, left.compareTo(limit) < 0 ? left : limit, undo);
        if (notice != null) {
          return notice;
        }
        if (waiter.timeLeft(start).isNegative()) {
          throw new SqlException(ErrorCode.LOCK_WAIT_TIMEOUT);
        }
        waiter.setHeldUpElsewhere(true);
        waiter.pause(Duration.ofMillis(scattered(PAUSE_MILLIS)));
      }
    } finally {
      waiter.setHeldUpElsewhere(false);
    }
  }

  /** Returns null, with all undone, if some node has not acknowledged the notice in time. */
  private Cluster.@Nullable Notice offer(NoticeRecord content, Duration limit, Runnable undo) {
    Cluster.Notice notice = null;
    boolean acknowledged = false;
    try {
      notice = cluster.post(content.toByteArray());
      acknowledged = waiter.awaitInSteps(notice::awaitAcknowledged, limit);
      return acknowledged ? notice : null;
    } finally {
      if (!acknowledged) {
        withdraw(notice);
        undo.run();
      }
    }
  }

  /** Of two rivals, one must give up well before the other. */
  private static long scattered(long millis) {
    return ThreadLocalRandom.current().nextLong(millis, 2 * millis);
  }

  private static void withdraw(Cluster.@Nullable Notice notice) {
    try {
      if (notice != null) {
        notice.close();
      }
    } catch (StoreException e) {
      LoggerFactory.getLogger(ClusterClaims.class)
          .warn("Other nodes keep a lock until this one has left: {}", e.getMessage());
    }
  }
}
