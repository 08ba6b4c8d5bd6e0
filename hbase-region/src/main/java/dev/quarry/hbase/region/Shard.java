package dev.quarry.hbase.region;

import com.google.common.util.concurrent.Striped;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.LockMemory;
import dev.quarry.hbase.wire.Spans;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.UnaryOperator;

/** One region, from its opening to its closing. */
final class Shard {
  /**
   * A transaction's calls take turns, since a repeated one may overtake the first, and others may
   * be finishing the transaction.
   */
  private static final Striped<Lock> TURNS = Striped.lock(4096);

  private final long incarnation = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
  private final Cells cells;
  private final LockTable locks = new LockTable(LockMemory.SHARED);
  private final StoredLocks storedLocks;
  private final Reads reads;
  private final LockingReads lockingReads;
  private final Commits commits;
  private final Counters counters;
  private final ClockRow clock;
  private final AtomicLong safePoint = new AtomicLong();

  Shard(Cells cells) {
    this.cells = cells;
    storedLocks = new StoredLocks(cells, locks);
    storedLocks.load();
    reads = new Reads(cells, locks);
    lockingReads = new LockingReads(cells, locks, storedLocks);
    commits = new Commits(cells, locks, storedLocks, incarnation);
    counters = new Counters(cells);
    clock = new ClockRow(cells);
  }

  long safePoint() {
    return safePoint.get();
  }

  void close(boolean aborts) {
    locks.close();
    if (!aborts) {
      storedLocks.storeAll();
    }
  }

  Answer answer(Call call) {
    Answer.Builder answer =
        Answer.newBuilder()
            .setRegionStart(cells.start)
            .setRegionEnd(cells.end)
            .setIncarnation(incarnation);
    commits.refuseBefore(call.getExpelledBefore());
    if (call.getTransaction() == 0) {
      serve(call, answer);
      return answer.build();
    }
    Lock turn = TURNS.get(call.getTransaction());
    turn.lock();
    try {
      serve(call, answer);
      return answer.build();
    } finally {
      turn.unlock();
    }
  }

  private void serve(Call call, Answer.Builder answer) {
    long transaction = call.getTransaction();
    if (mayAddLocks(call) && !locks.hasRoomFor(transaction)) {
      answer.setStatus(Answer.Status.FULL);
      return;
    }
    switch (call.getOperationCase()) {
      case READ -> {
        if (call.getRead().getTime() < safePoint.get()) {
          answer.setStatus(Answer.Status.TOO_OLD);
        } else {
          page(call.getRead().getSpan(), answer, span -> reads.read(call.getRead(), span, answer));
        }
      }
      case LOCK_KEY -> lockingReads.lockKey(transaction, call.getLockKey(), answer);
      case LOCK_RANGE ->
          page(
              call.getLockRange().getSpan(),
              answer,
              span -> lockingReads.lockRange(transaction, call.getLockRange(), span, answer));
      case UNLOCK -> lockingReads.unlock(transaction, call.getUnlock().getKeysList(), answer);
      case BATCH -> commits.write(transaction, call.getBatch(), answer);
      case INQUIRY -> answer.setNumber(commits.inquire(transaction, call.getInquiry()));
      case FINISH -> {
        lockingReads.stopWaiting(transaction);
        answer.setUnfinished(commits.finish(transaction, call.getFinish().getOutcome()));
      }
      case PURGE ->
          page(
              call.getPurge().getSpan(),
              answer,
              span -> purge(span, call.getPurge().getTime(), answer));
      case COUNTER -> answer.setNumber(counters.change(call.getCounter()));
      case SIZE ->
          page(
              call.getSize(),
              answer,
              span -> {
                answer.setNumber(reads.size(span));
                return span;
              });
      case SWEEP -> {
        safePoint.accumulateAndGet(call.getSweep().getSafePoint(), Math::max);
        // A delayed commit would not find the outcome that has aborted it.
        commits.refuseBefore(safePoint.get());
        answer.addAllBlockers(locks.allHolders());
      }
      case CLOCK -> clock.change(call.getClock(), answer);
      case OPERATION_NOT_SET -> throw new IllegalArgumentException("A call of an unknown kind");
    }
  }

  /** The deciding call is always served, since it may be a repetition of one that has committed. */
  private static boolean mayAddLocks(Call call) {
    return call.hasLockKey()
        || call.hasLockRange()
        || (call.getBatch().getStep() != Batch.Step.COMMIT
            && !call.getBatch().getWritesList().stream().allMatch(Write::getHeld));
  }

  /** Deletes the first keys of a span with all their versions, and returns how far it came. */
  private Span purge(Span span, long time, Answer.Builder answer) {
    // A commit that is not finished yet would bring keys back.
    answer.addAllBlockers(locks.admitRead(span, time, List.of()));
    return answer.getBlockersCount() > 0 ? span : cells.purge(span, time);
  }

  /**
   * Does the first of the work on a span, and tells what is left.
   *
   * @param work is given this region's part, and returns how much of that it has dealt with
   */
  private void page(Span span, Answer.Builder answer, UnaryOperator<Span> work) {
    Span own = Spans.within(span, cells.start, cells.end);
    if (span.getBackward() && !own.getHigh().equals(span.getHigh())) {
      answer.setStatus(Answer.Status.MOVED);
      return;
    }
    Span rest = Spans.after(span, work.apply(own));
    if (!Spans.isEmpty(rest)) {
      answer.setRest(rest);
    }
  }
}
