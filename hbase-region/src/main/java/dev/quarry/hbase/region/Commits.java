package dev.quarry.hbase.region;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Blocker;
import dev.quarry.hbase.proto.Inquiry;
import dev.quarry.hbase.proto.StoredLock;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.region.LockTable.Hold;
import dev.quarry.hbase.wire.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;

/**
 * A region's steps in a commit. One write to the primary key's region decides a transaction: that
 * of its outcome. Other regions have its writes prewritten before then, and finish them afterwards.
 */
final class Commits {

  private final Cells cells;
  private final LockTable locks;
  private final StoredLocks storedLocks;
  private final long incarnation;
  private final AtomicLong earliestTime = new AtomicLong();

  Commits(Cells cells, LockTable locks, StoredLocks storedLocks, long incarnation) {
    this.cells = cells;
    this.locks = locks;
    this.storedLocks = storedLocks;
    this.incarnation = incarnation;
  }

  /** A node that is still a member can take a later time, and try again. */
  void refuseBefore(long time) {
    if (time > earliestTime.get()) {
      earliestTime.accumulateAndGet(time, Math::max);
    }
  }

  void write(long transaction, Batch batch, Answer.Builder answer) {
    List<Write> writes = batch.getWritesList();
    long outcome =
        batch.getStep() == Batch.Step.COMMIT
            ? outcome(transaction, batch.getPrimary())
            : Layout.UNDECIDED;
    if (outcome != Layout.UNDECIDED) {
      answer.setNumber(outcome).setUnfinished(true);
    } else if (!writes.stream().allMatch(write -> cells.contains(write.getKey()))) {
      answer.setStatus(Answer.Status.MOVED);
    } else if (batch.getStep() == Batch.Step.LOAD) {
      cells.write(versions(writes, batch.getTime()));
    } else if (writes.stream().allMatch(write -> lock(transaction, write, answer))) {
      if (batch.getStep() == Batch.Step.PREWRITE) {
        prewrite(transaction, batch);
      } else if (batch.getStep() == Batch.Step.COMMIT) {
        commit(transaction, batch, answer);
      }
    }
  }

  /** Returns false, with the reason in the answer, if the write cannot be made now. */
  private boolean lock(long transaction, Write write, Answer.Builder answer) {
    if (write.getHeld() && locks.find(transaction, write.getKey()) == null) {
      answer.setStatus(Answer.Status.LOCK_LOST);
      return false;
    }
    List<Blocker> rivals =
        locks.tryLock(transaction, write.getKey(), write.getKind() != Write.Kind.KEEP);
    if (!rivals.isEmpty()) {
      answer.addAllBlockers(rivals).getBlockedBuilder().setKey(write.getKey());
      return false;
    }
    if (write.getMustBeAbsent() && cells.newest(write.getKey()) != null) {
      answer.setStatus(Answer.Status.KEY_EXISTS);
      return false;
    }
    return true;
  }

  private void prewrite(long transaction, Batch batch) {
    List<Hold> holds =
        batch.getWritesList().stream()
            .map(write -> requireNonNull(locks.find(transaction, write.getKey())))
            .toList();
    storedLocks.store(
        holds,
        i ->
            StoredLock.newBuilder()
                .setPrimary(batch.getPrimary())
                .setKind(batch.getWrites(i).getKind())
                .setValue(batch.getWrites(i).getValue()));
    holds.forEach(hold -> hold.prewritten = true);
    locks.notePrewrite(transaction, batch.getPrimary());
  }

  private void commit(long transaction, Batch batch, Answer.Builder answer) {
    // This region does not know what was read before it opened, but a time taken since is later.
    // And an expelled node can take none.
    if (batch.getIncarnation() != incarnation || batch.getTime() < earliestTime.get()) {
      answer.setStatus(Answer.Status.STALE_TIME);
      return;
    }
    List<Hold> ending = locks.holdsOf(transaction, hold -> !hold.prewritten, Integer.MAX_VALUE);
    long time = locks.beginCommit(transaction, batch.getTime());
    try {
      List<Mutation> mutations = versions(batch.getWritesList(), time);
      mutations.addAll(StoredLocks.deletions(ending));
      mutations.add(outcomeCell(transaction, batch.getPrimary(), time, time));
      cells.write(mutations);
    } finally {
      locks.endCommit(transaction);
    }
    locks.release(ending);
    answer.setNumber(time).setUnfinished(!locks.holdsOf(transaction, hold -> true, 1).isEmpty());
  }

  private static List<Mutation> versions(List<Write> writes, long time) {
    List<Mutation> versions = new ArrayList<>();
    for (Write write : writes) {
      if (write.getKind() != Write.Kind.KEEP) {
        versions.add(Cells.version(write.getKey(), time, write.getKind(), write.getValue()));
      }
    }
    return versions;
  }

  private long outcome(long transaction, ByteString primary) {
    byte[] stored = cells.get(primary, Layout.OUTCOMES, Longs.toByteArray(transaction));
    return stored == null ? Layout.UNDECIDED : Longs.fromByteArray(stored);
  }

  private static Put outcomeCell(long transaction, ByteString primary, long time, long outcome) {
    return new Put(primary.toByteArray())
        .addColumn(
            Layout.OUTCOMES, Longs.toByteArray(transaction), time, Longs.toByteArray(outcome));
  }

  long inquire(long transaction, Inquiry inquiry) {
    long latest = locks.noteTime(inquiry.getTime());
    long outcome = outcome(transaction, inquiry.getPrimary());
    if (outcome != Layout.UNDECIDED || !inquiry.getAborts()) {
      return outcome;
    }
    cells.write(List.of(outcomeCell(transaction, inquiry.getPrimary(), latest, Layout.ABORTED)));
    return Layout.ABORTED;
  }

  /** Ends some of a transaction's locks, and returns whether there may be more. */
  boolean finish(long transaction, long outcome) {
    List<Hold> holds =
        locks.holdsOf(
            transaction,
            hold -> outcome != Layout.UNDECIDED || !hold.prewritten,
            Cells.KEYS_PER_WRITE);
    if (outcome == Layout.UNDECIDED || outcome == Layout.ABORTED || holds.isEmpty()) {
      storedLocks.release(holds);
      return holds.size() == Cells.KEYS_PER_WRITE;
    }
    List<Mutation> mutations = new ArrayList<>();
    int count = 0;
    for (long bytes = 0; count < holds.size() && bytes < Reads.SCANNED_BYTES; count++) {
      Hold hold = holds.get(count);
      StoredLock lock = hold.prewritten ? storedLocks.read(hold) : StoredLock.getDefaultInstance();
      if (lock.getKind() != Write.Kind.KEEP) {
        mutations.add(Cells.version(hold.key, outcome, lock.getKind(), lock.getValue()));
        bytes += lock.getValue().size();
      }
    }
    List<Hold> ending = holds.subList(0, count);
    mutations.addAll(StoredLocks.deletions(ending));
    locks.noteTime(outcome);
    cells.write(mutations);
    locks.endCommit(transaction);
    locks.release(ending);
    return count < holds.size() || count == Cells.KEYS_PER_WRITE;
  }
}
