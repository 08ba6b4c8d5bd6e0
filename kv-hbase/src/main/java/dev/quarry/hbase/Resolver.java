package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.nodes.Activities;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Blocker;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Finish;
import dev.quarry.hbase.proto.Inquiry;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import java.util.List;

/** Clears the locks of transactions that have been decided, or whose nodes have given them up. */
final class Resolver {
  private final Regions regions;
  private final Activities activities;

  Resolver(Regions regions, Activities activities) {
    this.regions = regions;
    this.activities = activities;
  }

  /**
   * Returns true if a transaction is still running, and then sees that it commits only after a
   * time. Otherwise its locks are gone from the region that gave the answer.
   */
  boolean isUndecided(Blocker blocker, Answer answer, long time) {
    long transaction = blocker.getTransaction();
    boolean ended = activities.hasEnded(transaction);
    long outcome =
        blocker.hasPrimary()
            ? inquire(transaction, blocker.getPrimary(), time, ended)
            : Layout.UNDECIDED;
    if (!ended && outcome == Layout.UNDECIDED) {
      return true;
    }
    finish(transaction, outcome, answer.getRegionStart(), answer.getRegionEnd());
    return false;
  }

  /** Clears the locks of an answer's blockers where it can, and returns those that are running. */
  List<Long> clearDecided(Answer answer) {
    return answer.getBlockersList().stream()
        .filter(blocker -> isUndecided(blocker, answer, 0))
        .map(Blocker::getTransaction)
        .toList();
  }

  long inquire(long transaction, ByteString primary, long time, boolean aborts) {
    Inquiry.Builder inquiry =
        Inquiry.newBuilder().setPrimary(primary).setTime(time).setAborts(aborts);
    return regions
        .call(primary, Call.newBuilder().setTransaction(transaction).setInquiry(inquiry))
        .getNumber();
  }

  /** Ends a transaction's locks where a region was, which may have split since. */
  void finish(long transaction, long outcome, ByteString start, ByteString end) {
    Call.Builder call =
        Call.newBuilder()
            .setTransaction(transaction)
            .setFinish(Finish.newBuilder().setOutcome(outcome));
    ByteString key = start.isEmpty() ? Layout.FIRST_KEY : start;
    while (!key.isEmpty() && Spans.isBefore(key, end)) {
      Answer answer = regions.call(key, call);
      key = answer.getUnfinished() ? key : answer.getRegionEnd();
    }
  }
}
