package dev.quarry.catalog.lock;

import dev.quarry.catalog.proto.ClaimNotice;
import dev.quarry.kv.Cluster.ForeignNotice;
import dev.quarry.types.error.SqlException;

/**
 * Holds locks on this node for the connections of others. Each call acknowledges its notice once it
 * has the lock, and returns when the notice has been withdrawn.
 */
public final class Mirrors {
  private record Owner(long node, long number) {}

  private Mirrors() {}

  public static void holdClaim(ClaimNotice wanted, ForeignNotice notice, MetadataLocks locks) {
    Claim claim = Claim.of(wanted);
    MetadataLocks.User user =
        locks.newMirror(
            new Waiter(notice::isWithdrawn), new Owner(wanted.getNode(), wanted.getOwner()));
    try {
      hold(() -> user.claim(claim), notice);
    } finally {
      user.release(claim);
    }
  }

  public static void holdReadLock(ForeignNotice notice, GlobalReadLock lock) {
    GlobalReadLock.User user = lock.newUser(new Waiter(notice::isWithdrawn));
    try {
      hold(user::lock, notice);
    } finally {
      user.close();
    }
  }

  private static void hold(Runnable take, ForeignNotice notice) {
    try {
      take.run();
    } catch (SqlException withdrawnMeanwhile) {
      return;
    }
    notice.acknowledge();
    notice.awaitWithdrawal();
  }
}
