package dev.quarry.hbase.region;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Blocker;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.LockKey;
import dev.quarry.hbase.proto.LockRange;
import dev.quarry.hbase.proto.Mode;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.region.LockTable.Hold;
import dev.quarry.hbase.region.LockTable.Obstacle;
import dev.quarry.hbase.wire.Spans;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.hbase.Cell;
import org.jspecify.annotations.Nullable;

/** Locks keys and gives their newest committed values. */
final class LockingReads {
  private final Cells cells;
  private final LockTable locks;
  private final StoredLocks storedLocks;
  private final Queues queues = new Queues();

  LockingReads(Cells cells, LockTable locks, StoredLocks storedLocks) {
    this.cells = cells;
    this.locks = locks;
    this.storedLocks = storedLocks;
  }

  /** A missing key is waited for too, since its holder may be inserting it. */
  void lockKey(long transaction, LockKey request, Answer.Builder answer) {
    ByteString key = request.getKey();
    boolean wasHeld = locks.find(transaction, key) != null;
    long commits = locks.commitCount();
    ByteString value = cells.newest(key);
    while (true) {
      Mode mode = value == null ? request.getIfMissing() : request.getIfPresent();
      List<Blocker> rivals =
          (request.getWaits() && !wasHeld)
              ? lockInTurn(transaction, key, mode == Mode.EXCLUSIVE)
              : locks.tryLock(transaction, key, mode == Mode.EXCLUSIVE);
      boolean wasMissing = value == null;
      if (rivals.isEmpty() && commits != locks.commitCount()) {
        value = cells.newest(key);
        if (wasMissing != (value == null)) {
          continue;
        }
      }
      if (!wasHeld && (mode == Mode.UNLOCKED || !rivals.isEmpty())) {
        release(transaction, List.of(key));
      }
      answer.addAllBlockers(rivals).addEntries(entry(key, value).setWasHeld(wasHeld));
      return;
    }
  }

  private List<Blocker> lockInTurn(long transaction, ByteString key, boolean exclusive) {
    OptionalLong ahead = queues.ahead(transaction, key);
    List<Blocker> rivals;
    if (ahead.isEmpty()) {
      rivals = locks.tryLock(transaction, key, exclusive);
    } else {
      // To name the holders keeps the others in line out of any deadlock.
      Obstacle held = locks.firstObstacle(transaction, Spans.point(key), true, List.of());
      rivals =
          held != null
              ? held.blockers()
              : List.of(Blocker.newBuilder().setTransaction(ahead.getAsLong()).build());
    }
    if (rivals.isEmpty()) {
      queues.leave(transaction);
    } else {
      queues.stay(transaction, key);
    }
    return rivals;
  }

  void stopWaiting(long transaction) {
    queues.leave(transaction);
  }

  /** Returns the part of the span that it has dealt with. */
  Span lockRange(long transaction, LockRange request, Span span, Answer.Builder answer) {
    boolean exclusive = request.getMode() == Mode.EXCLUSIVE;
    // A commit that was acknowledged before now has either its locks here, or its versions.
    Obstacle obstacle = locks.firstObstacle(transaction, span, exclusive, request.getSkippedList());
    Span covered = obstacle == null ? span : Spans.before(span, obstacle.key());
    long commits = locks.commitCount();
    List<Entry.Builder> locked = new ArrayList<>();
    long bytes = 0;
    try (Cells.Reader versions = cells.versions(covered, 0, Cells.NEWEST)) {
      for (Cell cell; (cell = versions.next()) != null; ) {
        ByteString key = Cells.key(cell);
        if (!Cells.isDeletion(cell)) {
          boolean wasHeld = locks.find(transaction, key) != null;
          List<Blocker> rivals = locks.tryLock(transaction, key, exclusive);
          if (rivals.isEmpty()) {
            locked.add(entry(key, Cells.value(cell)).setWasHeld(wasHeld));
          } else if (!LockTable.areAllIn(rivals, request.getSkippedList())) {
            obstacle = new Obstacle(key, rivals);
            covered = Spans.before(span, key);
            break;
          }
        }
        bytes += Reads.size(cell);
        if (locked.size() == request.getLimit() || bytes > Reads.PAGE_BYTES) {
          obstacle = null;
          covered = Spans.through(span, key);
          break;
        }
      }
    }
    boolean isCurrent = commits == locks.commitCount();
    for (Entry.Builder entry : locked) {
      ByteString value = isCurrent ? entry.getValue() : cells.newest(entry.getKey());
      if (value != null) {
        answer.addEntries(entry.setValue(value));
      } else if (!entry.getWasHeld()) {
        release(transaction, List.of(entry.getKey()));
      }
    }
    // The caller waits only once it has used the entries before the obstacle, and needs more.
    if (obstacle != null && answer.getEntriesCount() == 0) {
      answer
          .addAllBlockers(obstacle.blockers())
          .setBlocked(entry(obstacle.key(), cells.newest(obstacle.key())));
    }
    return covered;
  }

  private static Entry.Builder entry(ByteString key, @Nullable ByteString value) {
    Entry.Builder entry = Entry.newBuilder().setKey(key);
    return value == null ? entry : entry.setValue(value);
  }

  void unlock(long transaction, List<ByteString> keys, Answer.Builder answer) {
    if (keys.stream().allMatch(cells::contains)) {
      release(transaction, keys);
    } else {
      answer.setStatus(Answer.Status.MOVED);
    }
  }

  private void release(long transaction, List<ByteString> keys) {
    List<Hold> holds = new ArrayList<>();
    for (ByteString key : keys) {
      Hold hold = locks.find(transaction, key);
      if (hold != null && !hold.prewritten) {
        holds.add(hold);
      }
    }
    storedLocks.release(holds);
  }
}
