package dev.quarry.hbase;

import com.google.common.collect.Comparators;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.nodes.Activities;
import dev.quarry.hbase.proto.Activity.Running;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.WaitPolicy;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One wish for locks that others have. The waiting is done here, and never in a region server. */
final class Wait implements AutoCloseable {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  private final HBaseStore store;
  private final HBaseTransaction transaction;
  private final Activities.Local local;
  private final WaitPolicy policy;
  private final boolean exclusive;
  private Duration pause = FIRST_PAUSE;

  /** The key that is being waited for. The time limit is for each one. */
  private @Nullable ByteString awaited;

  private long startedAt;

  Wait(
      HBaseStore store,
      HBaseTransaction transaction,
      Locks locks,
      WaitPolicy policy,
      boolean exclusive) {
    this.store = store;
    this.transaction = transaction;
    this.policy = policy;
    this.exclusive = exclusive;
    local = locks.local;
  }

  /**
   * Deals with the blockers of an answer. Returns true if the call is to be made again, and false
   * if the policy is to pass the key by.
   */
  boolean overcome(Answer answer, ByteString key) {
    List<Long> running = store.resolver.clearDecided(answer);
    if (running.isEmpty()) {
      return true;
    } else if (policy == WaitPolicy.NOWAIT) {
      throw new StoreException(Reason.LOCK_NOT_AVAILABLE, "the key is locked");
    } else if (policy != WaitPolicy.WAIT) {
      return false;
    }
    announce(key, running);
    store.deadlocks.check(local.state());
    if (transaction.cancellation().getAsBoolean()) {
      throw new StoreException(Reason.CANCELLED, "the wait for a lock was cancelled");
    } else if (Duration.ofNanos(System.nanoTime() - startedAt).compareTo(transaction.lockTimeout())
        >= 0) {
      throw new StoreException(Reason.LOCK_TIMEOUT, "the wait for a lock took too long");
    }
    store.activities.pause(running.get(0), pause);
    pause = Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
    return true;
  }

  private void announce(ByteString key, List<Long> blockers) {
    if (!key.equals(awaited)) {
      close();
      awaited = key;
      startedAt = System.nanoTime();
    }
    Running.Builder state = local.state().toBuilder();
    if (state.getWaitsForCount() == 0) {
      state.setWaitingSince(System.currentTimeMillis());
    }
    local.setState(
        state
            .clearWaitsFor()
            .addAllWaitsFor(blockers)
            .setWrites(transaction.writeCount())
            .setSpace(key.asReadOnlyByteBuffer().getInt())
            .setExclusive(exclusive)
            .build());
  }

  @Override
  public void close() {
    if (awaited != null) {
      transaction.addLockWait(System.nanoTime() - startedAt);
      local.setState(local.state().toBuilder().clearWaitsFor().build());
    }
  }
}
