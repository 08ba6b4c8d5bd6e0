package dev.quarry.hbase;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.nodes.Activities;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.LockKey;
import dev.quarry.hbase.proto.LockRange;
import dev.quarry.hbase.proto.Mode;
import dev.quarry.hbase.proto.Unlock;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.LockMemory;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.WaitPolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One transaction's locks, as its node knows them. A call for each would be slow, so written keys
 * are locked together at the end of their statement, and locks are given back together too.
 */
final class Locks {

  private static final Logger LOG = LoggerFactory.getLogger(Locks.class);
  private static final long NOT_WRITTEN = Long.MAX_VALUE;

  final Activities.Local local;

  private final HBaseStore store;
  private final HBaseTransaction transaction;
  private final NavigableMap<ByteString, Lock> byKey = new TreeMap<>(Spans.ORDER);

  /** In the order of their first writes. */
  private final List<Lock> written = new ArrayList<>();

  /** The written ones from here on may not be locked yet. */
  private int firstUnsettled;

  private boolean hasUnsettledDeletion;
  private long bytes;

  /** Those that may be needed neither for a read nor for a write. */
  private final Set<Lock> spare = new HashSet<>();

  /** The starts and ends of the regions that may have any. */
  private final Map<ByteString, ByteString> visited = new ConcurrentHashMap<>();

  private static final class Lock {
    final ByteString key;
    Mode granted = Mode.UNLOCKED;
    boolean isRead;

    /** How many cursors have locked it ahead, and may yet show it. */
    int fetches;

    long firstWrite = NOT_WRITTEN;

    /** Was inserted on the word of a snapshot, which is to be checked under the lock. */
    boolean mustBeAbsent;

    Lock(ByteString key) {
      this.key = key;
    }

    Write.Builder toWrite() {
      return Write.newBuilder()
          .setKey(key)
          .setHeld(granted != Mode.UNLOCKED)
          .setMustBeAbsent(mustBeAbsent);
    }
  }

  Locks(HBaseStore store, HBaseTransaction transaction, long owner) {
    this.store = store;
    this.transaction = transaction;
    local = store.activities.begin(owner);
  }

  static Mode modeOf(LockMode mode) {
    return mode == LockMode.EXCLUSIVE ? Mode.EXCLUSIVE : Mode.SHARED;
  }

  Call.Builder newCall() {
    return Call.newBuilder().setTransaction(local.id);
  }

  Answer visit(Answer answer) {
    visited.merge(
        answer.getRegionStart(),
        answer.getRegionEnd(),
        (one, other) -> other.isEmpty() || !Spans.isBefore(other, one) ? other : one);
    if (answer.getStatus() == Answer.Status.FULL) {
      throw tooMany("a region server");
    }
    return answer;
  }

  Wait newWait(WaitPolicy policy, Mode mode) {
    return new Wait(store, transaction, this, policy, mode == Mode.EXCLUSIVE);
  }

  private Lock lockOf(ByteString key) {
    return byKey.computeIfAbsent(key, this::newLock);
  }

  private Lock newLock(ByteString key) {
    if (!LockMemory.SHARED.hasRoomFor(bytes)) {
      throw tooMany("a SQL node");
    }
    count(LockMemory.sizeOf(key));
    return new Lock(key);
  }

  private void count(long moreBytes) {
    bytes += moreBytes;
    LockMemory.SHARED.add(moreBytes);
  }

  private static StoreException tooMany(String process) {
    return new StoreException(
        Reason.TOO_LARGE, "transactions whose locks take over a quarter of the heap of " + process);
  }

  /** The entry has no value if the key is missing, or was skipped. */
  Entry lockKey(ByteString key, Mode ifPresent, Mode ifMissing, WaitPolicy policy) {
    Call.Builder call =
        newCall()
            .setLockKey(
                LockKey.newBuilder()
                    .setKey(key)
                    .setIfPresent(ifPresent)
                    .setIfMissing(ifMissing)
                    .setWaits(policy == WaitPolicy.WAIT));
    try (Wait wait = newWait(policy, ifPresent)) {
      Answer answer = visit(store.regions.call(key, call));
      while (answer.getBlockersCount() > 0) {
        releasePassed(policy);
        if (!wait.overcome(answer, key)) {
          return Entry.getDefaultInstance();
        }
        answer = visit(store.regions.call(key, call));
      }
      Entry entry = answer.getEntries(0);
      noteGrant(entry, entry.hasValue() ? ifPresent : ifMissing);
      return entry;
    }
  }

  Answer lockRange(LockRange.Builder request) {
    Answer page = visit(store.regions.call(request.getSpan(), newCall().setLockRange(request)));
    for (Entry entry : page.getEntriesList()) {
      noteGrant(entry, request.getMode());
      lockOf(entry.getKey()).fetches++;
    }
    return page;
  }

  private void noteGrant(Entry entry, Mode mode) {
    if (isGranted(entry.getKey()) && !entry.getWasHeld()) {
      throw lost();
    } else if (mode != Mode.UNLOCKED) {
      Lock lock = lockOf(entry.getKey());
      lock.granted = Comparators.max(lock.granted, mode);
      spare.add(lock);
    }
  }

  static StoreException lost() {
    return new StoreException(Reason.CONFLICT, "a lock was lost with a region server");
  }

  boolean isGranted(ByteString key) {
    Lock lock = byKey.get(key);
    return lock != null && lock.granted != Mode.UNLOCKED;
  }

  /** Keeps a lock that has been granted, and returns whether no earlier read needs it. */
  boolean keepToRead(ByteString key) {
    Lock lock = byKey.get(key);
    // It was locked ahead, so letting it go since then would have allowed a change.
    if (lock == null) {
      throw lost();
    }
    boolean isNew = !lock.isRead;
    lock.isRead = true;
    spare.remove(lock);
    return isNew;
  }

  /** The same for an entry of {@link #lockRange}. */
  boolean keepFetched(ByteString key) {
    boolean isNew = keepToRead(key);
    lockOf(key).fetches--;
    return isNew;
  }

  void stopReading(ByteString key) {
    Lock lock = byKey.get(key);
    if (lock != null) {
      lock.isRead = false;
      spare.add(lock);
    }
  }

  /** To be called before the write with that mark. */
  void noteWrite(ByteString key, long mark, Write.Kind kind, boolean mustBeAbsent) {
    Lock lock = lockOf(key);
    if (lock.firstWrite == NOT_WRITTEN) {
      lock.firstWrite = mark;
      lock.mustBeAbsent = mustBeAbsent;
      written.add(lock);
      spare.remove(lock);
    }
    hasUnsettledDeletion |= kind == Write.Kind.DELETE && lock.granted != Mode.EXCLUSIVE;
  }

  /** Returns the locks that those writes had, of which any may now be spare. */
  private List<Lock> forgetWritesFrom(long mark) {
    List<Lock> undone = new ArrayList<>();
    while (!written.isEmpty() && written.get(written.size() - 1).firstWrite >= mark) {
      Lock lock = written.remove(written.size() - 1);
      lock.firstWrite = NOT_WRITTEN;
      lock.mustBeAbsent = false;
      undone.add(lock);
    }
    firstUnsettled = Math.min(firstUnsettled, written.size());
    return undone;
  }

  void undoWritesFrom(long mark) {
    List<Lock> undone = forgetWritesFrom(mark);
    if (transaction.mayBlock()) {
      release(undone);
    } else {
      spare.addAll(undone);
    }
  }

  /** A check that nothing refers to a deleted key holds only once nobody else can lock that key. */
  void lockDeletions() {
    if (hasUnsettledDeletion) {
      lockWrites();
    }
  }

  void lockWrites() {
    List<Lock> unsettled =
        written.subList(firstUnsettled, written.size()).stream()
            .filter(lock -> lock.granted != Mode.EXCLUSIVE || lock.mustBeAbsent)
            .sorted(Comparator.comparing(lock -> lock.key, Spans.ORDER))
            .toList();
    Batches batches = new Batches(store.regions, Batch.newBuilder().setStep(Batch.Step.LOCK), this);
    unsettled.forEach(lock -> batches.add(lock.toWrite().setKind(Write.Kind.PUT).build()));
    batches.flush();
    for (Lock lock : unsettled) {
      lock.granted = Mode.EXCLUSIVE;
      lock.mustBeAbsent = false;
    }
    firstUnsettled = written.size();
    hasUnsettledDeletion = false;
  }

  /** No cursor may have entries left that it has locked ahead. */
  void releaseSpare() {
    release(spare);
    spare.clear();
  }

  /**
   * Before a wait, gives back the rows that did not match. Their next owner may be who is awaited.
   */
  void releasePassed(WaitPolicy policy) {
    if (policy == WaitPolicy.WAIT) {
      List<Lock> passed = spare.stream().filter(lock -> lock.fetches == 0).toList();
      passed.forEach(spare::remove);
      release(passed);
    }
  }

  private void release(Collection<Lock> candidates) {
    List<ByteString> keys = new ArrayList<>();
    for (Lock lock : candidates) {
      // Also one that was never granted, since a batch that failed may have locked it.
      if (!lock.isRead && lock.firstWrite == NOT_WRITTEN && byKey.remove(lock.key, lock)) {
        keys.add(lock.key);
        count(-LockMemory.sizeOf(lock.key));
      }
    }
    keys.sort(Spans.ORDER);
    try {
      unlock(keys);
    } catch (StoreException e) {
      LOG.debug("Locks are kept until their transaction ends", e);
    }
  }

  private void unlock(List<ByteString> keys) {
    for (List<ByteString> group : store.regions.group(keys, key -> key)) {
      Answer answer =
          store.regions.call(
              group.get(0), newCall().setUnlock(Unlock.newBuilder().addAllKeys(group)));
      if (answer.getStatus() == Answer.Status.MOVED) {
        store.regions.locate(group.get(0), true);
        unlock(group);
      }
    }
  }

  /**
   * In the order of keys, those that a commit must write or still hold. Their kinds are not set.
   */
  Iterator<Write.Builder> needed() {
    return Iterators.transform(
        Iterators.filter(
            byKey.values().iterator(), lock -> lock.isRead || lock.firstWrite != NOT_WRITTEN),
        Lock::toWrite);
  }

  /** Says that a region has none left. */
  void leave(Answer answer) {
    visited.remove(answer.getRegionStart(), answer.getRegionEnd());
  }

  /** Gives up all locks in the background, and then ends the transaction for everyone. */
  CompletableFuture<Void> finish(long outcome) {
    count(-bytes);
    CompletableFuture<?>[] regions =
        visited.entrySet().stream()
            .map(
                region ->
                    store.regions.inBackground(
                        () -> {
                          store.resolver.finish(
                              local.id, outcome, region.getKey(), region.getValue());
                          return region;
                        }))
            .toArray(CompletableFuture<?>[]::new);
    // What could not be finished is left to those who meet it.
    return CompletableFuture.allOf(regions)
        .handle(
            (done, failure) -> {
              store.activities.end(local);
              return null;
            });
  }
}
