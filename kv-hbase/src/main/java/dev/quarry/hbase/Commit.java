package dev.quarry.hbase;

import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.buffer.WriteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One commit. All regions but that of the primary key get the writes beside their locks. Then one
 * call stores that region's writes with the outcome, so a transaction within it needs no other.
 */
final class Commit {
  private static final Logger LOG = LoggerFactory.getLogger(Commit.class);

  private final HBaseStore store;
  private final Regions regions;
  private final Locks locks;
  private final BooleanSupplier cancelled;
  private final Iterator<Write> writes;
  private final ByteString primary;
  private final Batches prewrites;

  /** Those that go with the deciding call. */
  private List<Write> last = new ArrayList<>();

  private boolean hasPrewritten;
  private boolean mayBeDecided;

  Commit(HBaseStore store, Locks locks, WriteBuffer buffer, BooleanSupplier cancelled) {
    this.store = store;
    this.locks = locks;
    this.cancelled = cancelled;
    regions = store.regions;
    Bytes value = new Bytes();
    writes = Iterators.transform(locks.needed(), write -> complete(write, buffer, value));
    last.add(writes.next());
    primary = last.get(0).getKey();
    prewrites =
        new Batches(
            regions, Batch.newBuilder().setStep(Batch.Step.PREWRITE).setPrimary(primary), locks);
  }

  private static Write complete(Write.Builder write, WriteBuffer buffer, Bytes value) {
    byte[] key = write.getKey().toByteArray();
    return switch (buffer.get(key, key.length, Long.MAX_VALUE, value)) {
      case FOUND ->
          write
              .setKind(Write.Kind.PUT)
              .setValue(ByteString.copyFrom(value.data(), 0, value.length()))
              .build();
      case DELETED -> write.setKind(Write.Kind.DELETE).build();
      case UNWRITTEN -> write.build();
    };
  }

  /** Returns the time of the commit. Whatever happens, the locks are given up. */
  @SuppressWarnings("FutureReturnValueIgnored") // readers finish a decided commit themselves
  long run() {
    // The outcome must be kept for as long as this node may ask for it.
    long pin = store.clock.pin();
    long outcome = Layout.UNDECIDED;
    try {
      prewrite();
      outcome = decide();
    } catch (RuntimeException | Error failure) {
      outcome = mayBeDecided ? abortUnlessCommitted(failure) : Layout.ABORTED;
      if (outcome == Layout.ABORTED) {
        throw failure;
      }
    } finally {
      CompletableFuture<Void> finished = locks.finish(outcome);
      finished.thenRun(() -> store.clock.unpin(pin));
      if (outcome == Layout.ABORTED) {
        HBaseTransaction.awaitBriefly(finished);
      }
    }
    (hasPrewritten ? store.twoPhaseCommits : store.onePhaseCommits).increment();
    return outcome;
  }

  private void prewrite() {
    long bytes = last.get(0).getSerializedSize();
    while (writes.hasNext() && !Batches.isFull(last.size(), bytes)) {
      Write write = writes.next();
      bytes += write.getSerializedSize();
      last.add(write);
    }
    prewriteOutsidePrimaryRegion();
    while (writes.hasNext()) {
      if (cancelled.getAsBoolean()) {
        throw new StoreException(Reason.CANCELLED, "the commit was cancelled");
      }
      hasPrewritten = true;
      prewrites.add(writes.next());
    }
    prewrites.flush();
  }

  private void prewriteOutsidePrimaryRegion() {
    int inside = regions.group(last, Write::getKey).get(0).size();
    hasPrewritten |= inside < last.size();
    last.subList(inside, last.size()).forEach(prewrites::add);
    last = last.subList(0, inside);
  }

  private long decide() {
    while (true) {
      Answer answer = Batches.awaitLocks(locks, tryToDecide(), this::tryToDecide);
      Batches.checkConflict(answer);
      if (answer.getNumber() == Layout.ABORTED) {
        throw Locks.lost();
      } else if (answer.getNumber() != Layout.UNDECIDED) {
        if (!answer.getUnfinished()) {
          locks.leave(answer);
        }
        return answer.getNumber();
      }
      // The region has split or moved.
      regions.locate(primary, true);
      prewriteOutsidePrimaryRegion();
      prewrites.flush();
    }
  }

  private Answer tryToDecide() {
    Batch.Builder batch =
        Batch.newBuilder().setStep(Batch.Step.COMMIT).setPrimary(primary).addAllWrites(last);
    batch.setIncarnation(regions.incarnation(primary));
    batch.setTime(store.clock.now());
    mayBeDecided = true;
    return locks.visit(regions.call(primary, locks.newCall().setBatch(batch)));
  }

  /** Even after a refusal, an earlier try of the same call may still be on its way. */
  private long abortUnlessCommitted(Throwable failure) {
    try {
      return store.resolver.inquire(locks.local.id, primary, store.clock.now(), true);
    } catch (StoreException e) {
      LOG.warn("The outcome of a commit is unknown", failure);
      throw new StoreException(
          Reason.OUTCOME_UNKNOWN, "the commit may or may not have been made: " + e.getMessage(), e);
    }
  }
}
