package dev.quarry.hbase.region;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Blocker;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.LockMemory;
import dev.quarry.hbase.wire.Spans;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The locks on a region's keys, and the latest time at which it has been read. Nobody waits here
 * for a lock: the caller is told who has it.
 */
final class LockTable {
  private final LockMemory memory;
  private final NavigableMap<ByteString, List<Hold>> byKey = new TreeMap<>(Spans.ORDER);
  private final Map<Long, Holder> holders = new HashMap<>();

  /** The latest time of a read or a commit. No commit from now on may change what was seen then. */
  private long latest;

  private long commitCount;

  /** A transaction with locks here. */
  private static final class Holder {
    final long id;
    final NavigableMap<ByteString, Hold> holds = new TreeMap<>(Spans.ORDER);

    long bytes;

    /** Set by its first prewrite. It will commit only after {@link #commitsAfter}. */
    @Nullable ByteString primary;

    long commitsAfter;

    /** Not 0 while its commit is being written. */
    long committingAt;

    Holder(long id) {
      this.id = id;
    }

    Blocker asBlocker() {
      Blocker.Builder blocker = Blocker.newBuilder().setTransaction(id);
      return (primary == null ? blocker : blocker.setPrimary(primary)).build();
    }
  }

  /** One transaction's lock on one key. Only that transaction's calls change it. */
  static final class Hold {
    final ByteString key;
    private final Holder holder;
    boolean exclusive;
    boolean prewritten;

    /** Names its cell, and is 0 while it has none. */
    long cell;

    private Hold(ByteString key, Holder holder) {
      this.key = key;
      this.holder = holder;
    }

    long transaction() {
      return holder.id;
    }
  }

  LockTable(LockMemory memory) {
    this.memory = memory;
  }

  synchronized boolean hasRoomFor(long transaction) {
    Holder holder = holders.get(transaction);
    return holder == null || memory.hasRoomFor(holder.bytes);
  }

  private void count(Holder holder, long bytes) {
    holder.bytes += bytes;
    memory.add(bytes);
  }

  /** Gives the memory back to the server's other regions. */
  synchronized void close() {
    holders.values().forEach(holder -> count(holder, -holder.bytes));
  }

  synchronized @Nullable Hold find(long transaction, ByteString key) {
    Holder holder = holders.get(transaction);
    return holder == null ? null : holder.holds.get(key);
  }

  /** Takes a lock, or returns those that are in the way. */
  synchronized List<Blocker> tryLock(long transaction, ByteString key, boolean exclusive) {
    List<Blocker> rivals = rivals(transaction, byKey.getOrDefault(key, List.of()), exclusive);
    if (rivals.isEmpty()) {
      grant(transaction, key, exclusive);
    }
    return rivals;
  }

  synchronized Hold grant(long transaction, ByteString key, boolean exclusive) {
    Holder holder = holders.computeIfAbsent(transaction, Holder::new);
    Hold hold = holder.holds.get(key);
    if (hold == null) {
      hold = new Hold(key, holder);
      holder.holds.put(key, hold);
      count(holder, LockMemory.sizeOf(key));
      byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(hold);
    }
    hold.exclusive |= exclusive;
    return hold;
  }

  private static List<Blocker> rivals(long transaction, List<Hold> holds, boolean exclusive) {
    List<Blocker> rivals = new ArrayList<>(0);
    for (Hold hold : holds) {
      if (hold.holder.id != transaction && (exclusive || hold.exclusive)) {
        rivals.add(hold.holder.asBlocker());
      }
    }
    return rivals;
  }

  /** A key that cannot be locked now. */
  record Obstacle(ByteString key, List<Blocker> blockers) {}

  /** The first in a span, also where no entry is stored yet. */
  synchronized @Nullable Obstacle firstObstacle(
      long transaction, Span span, boolean exclusive, List<Long> skipped) {
    for (Map.Entry<ByteString, List<Hold>> entry : Spans.select(byKey, span).entrySet()) {
      List<Blocker> rivals = rivals(transaction, entry.getValue(), exclusive);
      if (!rivals.isEmpty() && !areAllIn(rivals, skipped)) {
        return new Obstacle(entry.getKey(), rivals);
      }
    }
    return null;
  }

  static boolean areAllIn(List<Blocker> blockers, List<Long> transactions) {
    return blockers.stream().allMatch(blocker -> transactions.contains(blocker.getTransaction()));
  }

  synchronized void release(Collection<Hold> holds) {
    for (Hold hold : holds) {
      Holder holder = hold.holder;
      holder.holds.remove(hold.key);
      count(holder, -LockMemory.sizeOf(hold.key));
      byKey.computeIfPresent(
          hold.key, (key, all) -> all.remove(hold) && all.isEmpty() ? null : all);
      if (holder.holds.isEmpty()) {
        holders.remove(holder.id);
      }
    }
  }

  synchronized List<Hold> holdsOf(long transaction, Predicate<Hold> wanted, int limit) {
    Holder holder = holders.get(transaction);
    return holder == null
        ? List.of()
        : holder.holds.values().stream().filter(wanted).limit(limit).toList();
  }

  synchronized List<Hold> allHolds() {
    return byKey.values().stream().flatMap(List::stream).toList();
  }

  synchronized List<Blocker> allHolders() {
    return holders.values().stream().map(Holder::asBlocker).toList();
  }

  /**
   * Its time of commit is taken after its first prewrite, and so after any that had been seen here.
   * A later call may be a delayed copy, and says nothing of that time.
   */
  synchronized void notePrewrite(long transaction, ByteString primary) {
    Holder holder = requireNonNull(holders.get(transaction));
    if (holder.primary == null) {
      holder.primary = primary;
      holder.commitsAfter = latest;
    }
  }

  /** Returns the latest time. */
  synchronized long noteTime(long time) {
    latest = Math.max(latest, time);
    return latest;
  }

  /**
   * Lets a span be read at a time, or returns the transactions that may have committed there by
   * then without having finished. It waits only for this server's own log.
   */
  synchronized List<Blocker> admitRead(Span span, long time, List<Long> ignored) {
    noteTime(time);
    while (holders.values().stream().anyMatch(holder -> isCommitting(holder, span, time))) {
      try {
        wait();
      } catch (InterruptedException e) {
        throw new UncheckedIOException(new InterruptedIOException("the region is closing"));
      }
    }
    return holders.values().stream()
        .filter(
            holder ->
                holder.primary != null
                    && holder.commitsAfter < time
                    && !ignored.contains(holder.id)
                    && !Spans.select(holder.holds, span).isEmpty())
        .map(Holder::asBlocker)
        .toList();
  }

  private static boolean isCommitting(Holder holder, Span span, long time) {
    return holder.committingAt != 0
        && holder.committingAt <= time
        && !Spans.select(holder.holds, span).isEmpty();
  }

  /**
   * Settles the time of a commit. The clock gives only even times, so the odd one after the latest
   * is before every snapshot that is yet to be taken.
   */
  synchronized long beginCommit(long transaction, long wanted) {
    long time = wanted > latest ? wanted : latest | 1;
    latest = time;
    requireNonNull(holders.get(transaction)).committingAt = time;
    return time;
  }

  /** To be called, whether or not versions were written, before their locks are released. */
  synchronized void endCommit(long transaction) {
    requireNonNull(holders.get(transaction)).committingAt = 0;
    commitCount++;
    notifyAll();
  }

  /** If this is the same after a key was locked as before it was read, the value still holds. */
  synchronized long commitCount() {
    return commitCount;
  }
}
