package dev.quarry.hbase;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.LockRange;
import dev.quarry.hbase.proto.Mode;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Locks entries and reads their newest values. A long read locks a little ahead, though only what
 * is free, and gives back what it does not use.
 */
final class LockingCursor extends PagedCursor {
  /** For so many entries that have been shown, one more is locked ahead. */
  private static final int SHOWN_PER_LOCK_AHEAD = 4;

  private static final int LARGEST_PAGE = 1024;

  private final HBaseTransaction transaction;
  private final ReadMode readMode;
  private final Mode mode;
  private final List<Long> skipped = new ArrayList<>();

  /** Those that the fetched entries were locked by. */
  private @Nullable Locks locks;

  /** The key whose lock the last move has added. */
  private @Nullable ByteString added;

  private boolean lacksLock;

  LockingCursor(HBaseTransaction transaction, ReadMode readMode) {
    this.transaction = transaction;
    this.readMode = readMode;
    mode = Locks.modeOf(readMode.lock());
  }

  private Locks begin() {
    locks = transaction.locks();
    if (readMode.seesStatement()) {
      locks.lockDeletions();
    }
    return locks;
  }

  @Override
  Entry read(ByteString wanted) {
    WaitPolicy policy =
        readMode.waitPolicy() == WaitPolicy.PEEK ? WaitPolicy.WAIT : readMode.waitPolicy();
    Locks held = begin();
    Entry entry = held.lockKey(wanted, mode, Mode.UNLOCKED, policy);
    if (entry.hasValue() && held.keepToRead(wanted)) {
      added = wanted;
    }
    return entry;
  }

  @Override
  public boolean next() {
    added = null;
    lacksLock = false;
    return super.next();
  }

  @Override
  void fetch() {
    Locks held = begin();
    int limit = Math.min(LARGEST_PAGE, 1 + shown / SHOWN_PER_LOCK_AHEAD);
    try (Wait wait = held.newWait(readMode.waitPolicy(), mode)) {
      Answer page;
      do {
        page =
            held.lockRange(
                LockRange.newBuilder()
                    .setSpan(rest)
                    .setMode(mode)
                    .setLimit(limit)
                    .addAllSkipped(skipped));
        fetched.addAll(page.getEntriesList());
        rest = page.getRest();
        if (page.getBlockersCount() > 0) {
          held.releasePassed(readMode.waitPolicy());
        }
      } while (page.getBlockersCount() > 0 && wait.overcome(page, page.getBlocked().getKey()));
      if (page.getBlockersCount() > 0) {
        pass(page);
      }
    }
  }

  private void pass(Answer page) {
    Entry blocked = page.getBlocked();
    rest = Spans.after(rest, Spans.through(rest, blocked.getKey()));
    if (readMode.waitPolicy() == WaitPolicy.SKIP_LOCKED) {
      page.getBlockersList().forEach(blocker -> skipped.add(blocker.getTransaction()));
    } else if (blocked.hasValue()) {
      fetched.add(blocked);
      lacksLock = true;
    }
  }

  @Override
  void show(Entry entry) {
    super.show(entry);
    if (!lacksLock && requireNonNull(locks).keepFetched(entry.getKey())) {
      added = entry.getKey();
    }
  }

  @Override
  public boolean lacksLock() {
    return lacksLock;
  }

  @Override
  public void unlock() {
    if (added != null) {
      requireNonNull(locks).stopReading(added);
      added = null;
    }
  }

  @Override
  void endRead() {
    added = null;
    lacksLock = false;
    skipped.clear();
    super.endRead();
  }
}
