package dev.quarry.hbase;

import static java.util.Objects.requireNonNull;

import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Mode;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends ascending writes to their regions, in batches of bounded size and to all at once. */
final class Batches {
  private static final int MAX_WRITES = 4000;
  private static final int MAX_BYTES = 4 << 20;

  private final Regions regions;
  private final Batch template;
  private final @Nullable Locks locks;
  private final List<Write> pending = new ArrayList<>();
  private long bytes;

  /**
   * Starts with no writes.
   *
   * @param locks null for a load
   */
  Batches(Regions regions, Batch.Builder template, @Nullable Locks locks) {
    this.regions = regions;
    this.template = template.build();
    this.locks = locks;
  }

  static boolean isFull(int writes, long bytes) {
    return writes >= MAX_WRITES || bytes >= MAX_BYTES;
  }

  static void checkSize(int keyLength, int valueLength) {
    if (keyLength > Layout.MAX_KEY_LENGTH || valueLength > Layout.MAX_VALUE_LENGTH) {
      throw new StoreException(
          Reason.TOO_LARGE,
          keyLength > Layout.MAX_KEY_LENGTH
              ? "a key of over " + Layout.MAX_KEY_LENGTH + " bytes on HBase"
              : "a row of over " + Layout.MAX_VALUE_LENGTH + " bytes on HBase");
    }
  }

  void add(Write write) {
    pending.add(write);
    bytes += write.getSerializedSize();
    if (isFull(pending.size(), bytes)) {
      flush();
    }
  }

  void flush() {
    send(pending);
    pending.clear();
    bytes = 0;
  }

  private void send(List<Write> writes) {
    List<List<Write>> groups = regions.group(writes, Write::getKey);
    List<Answer> answers = regions.inParallel(groups, this::call);
    for (int i = 0; i < groups.size(); i++) {
      List<Write> group = groups.get(i);
      Answer answer = answers.get(i);
      if (answer.getBlockersCount() > 0) {
        answer = awaitLocks(requireNonNull(locks), answer, () -> call(group));
      }
      checkConflict(answer);
      if (answer.getStatus() == Answer.Status.MOVED) {
        regions.locate(group.get(0).getKey(), true);
        send(group);
      }
    }
  }

  /** Repeats a call until no lock is in its way. */
  static Answer awaitLocks(Locks locks, Answer first, Supplier<Answer> again) {
    Answer answer = first;
    try (Wait wait = locks.newWait(WaitPolicy.WAIT, Mode.EXCLUSIVE)) {
      while (answer.getBlockersCount() > 0) {
        wait.overcome(answer, answer.getBlocked().getKey());
        answer = again.get();
      }
    }
    return answer;
  }

  static void checkConflict(Answer answer) {
    if (answer.getStatus() == Answer.Status.LOCK_LOST) {
      throw Locks.lost();
    } else if (answer.getStatus() == Answer.Status.KEY_EXISTS) {
      throw new StoreException(Reason.CONFLICT, "another transaction has inserted the same key");
    }
  }

  private Answer call(List<Write> group) {
    Call.Builder call = locks == null ? Call.newBuilder() : locks.newCall();
    Answer answer =
        regions.call(
            group.get(0).getKey(), call.setBatch(template.toBuilder().addAllWrites(group)));
    return locks == null ? answer : locks.visit(answer);
  }
}
