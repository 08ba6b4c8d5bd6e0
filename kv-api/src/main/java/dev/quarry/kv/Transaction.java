package dev.quarry.kv;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot, locks, and writes that are not committed yet. A transaction starts with its first use
 * and ends with {@link #commit} or {@link #rollback}, after which the object serves the next one.
 *
 * <p>One thread drives it. During a statement, other threads may read through cursors of their own
 * in {@link ReadMode#SNAPSHOT}, and call {@link #snapshot} and {@link #forEachWrittenKey}.
 */
public interface Transaction {
  /** A point that the transaction's writes can be undone to. */
  interface Savepoint {}

  /** Takes effect from the next lock or statement. The default is repeatable read. */
  void setIsolation(Isolation isolation);

  void setLockTimeout(Duration timeout);

  /** Gives the condition that ends waits and very large commits early, when it turns true. */
  void setCancellation(BooleanSupplier cancelled);

  /**
   * When off, anything that would wait for a lock or for the disk throws {@link WouldBlock}. It is
   * on at first.
   */
  void setMayBlock(boolean mayBlock);

  boolean mayBlock();

  /**
   * Says whether the caller waits for each commit at once. If so, its own thread may as well do the
   * sync, when it may block or syncs are quick. If not, its next transactions still see the commit.
   */
  void expectWaitsForCommits(boolean waits);

  /** Whether another transaction's lock is holding this one up. Any thread may ask. */
  boolean isWaiting();

  /** Gives the number by which a {@link LockWait} names this transaction. */
  void setOwner(long owner);

  /** One for each transaction that is holding this one up. Any thread may ask. */
  List<LockWait> lockWaits();

  /** The time spent waiting for locks, by all the transactions that this object has served. */
  long lockWaitNanos();

  /** Whether there are writes that have not been undone. */
  boolean hasWrites();

  /** Marks the start of a statement. Scans see the transaction's writes up to here. */
  void beginStatement();

  /**
   * Ends a statement after which the transaction stays open. A store may put off locking the keys
   * that a statement writes until this call, or until the commit. But it locks those that were
   * deleted before a locking read that sees the statement, so that a parent gets no child that the
   * search for its children has missed.
   */
  default void endStatement() {}

  /** Undoes the writes since {@link #beginStatement}, as {@link #rollbackTo} does. */
  void rollbackStatement();

  /** Where the running statement began, for {@link #resumeStatement}. */
  Savepoint statementStart();

  /** Marks the start of a statement within the running one, whose snapshot it shares. */
  void beginInnerStatement();

  /** Goes on with a statement once those within it have ended. Their writes count as its own. */
  void resumeStatement(Savepoint start);

  Savepoint savepoint();

  /**
   * Undoes the writes since a savepoint of this transaction, and frees the keys that were locked
   * only for them. The locks of reads are kept.
   */
  void rollbackTo(Savepoint savepoint);

  /** A cursor that shows the transaction's own writes over the store's entries. */
  Cursor openCursor(ReadMode mode);

  /** The snapshot that plain reads see, which is taken now if there is none. Not to be closed. */
  Snapshot snapshot();

  /** Visits in order the keys in a range that were put or deleted before this statement. */
  void forEachWrittenKey(KeyRange range, Consumer<Bytes> visitor);

  /**
   * Locks a key exclusively and writes it, unless it exists. Returns whether it was written.
   *
   * @param duplicateLock is taken on a key that exists: exclusive if the caller will go on to
   *     change it, or else shared
   */
  boolean insert(byte[] key, int keyLength, byte[] value, int valueLength, LockMode duplicateLock);

  /** Locks a key exclusively and writes it. */
  void put(byte[] key, int keyLength, byte[] value, int valueLength);

  /** Locks a key exclusively and deletes it. */
  void delete(byte[] key, int keyLength);

  /** Whether later statements will read a snapshot that has already been taken. */
  boolean hasLastingSnapshot();

  /** Whether later plain reads will use a snapshot that lacks some commit. */
  boolean hasStaleSnapshot();

  /**
   * Changes what this transaction's plain reads find stored under a key, and nothing else. When a
   * row is written that another has changed since the snapshot, this keeps its index entries in
   * step with it.
   *
   * @param value null to hide the key
   */
  void amendSnapshot(byte[] key, byte @Nullable [] value);

  boolean hasAmendedSnapshot();

  /**
   * Makes the commit raise a counter to at least that unsigned value. Takes no lock, and is not
   * undone with a statement. The array is kept, and must not change.
   */
  void raiseCounter(byte[] key, long value);

  /**
   * Makes the commit delete a range within one space for good. Takes no lock: the caller has made
   * sure that nobody uses those keys, and older snapshots may lose them too. The keys of a whole
   * space may linger for a while.
   */
  void drop(KeyRange keys);

  /** {@linkplain #drop Drops} a whole space. */
  default void dropSpace(int space) {
    drop(KeyRange.ofSpace(space));
  }

  /**
   * Applies all writes at once, releases the locks and ends the transaction. The result completes
   * when the commit is durable and new snapshots see it; its callbacks must not wait.
   *
   * <p>After {@link WouldBlock} the transaction is as it was, and the call is to be repeated on a
   * thread that may wait. After any other failure it has been rolled back.
   */
  CompletableFuture<Void> commit();

  /** Commits, and waits until that is durable. */
  default void commitAndWait() {
    StoreException.await(commit());
  }

  /** Commits, and waits until that is on the device even if commits are excused from syncing. */
  void commitAndSync();

  /** Drops all writes, releases the locks and ends the transaction. */
  void rollback();

  /**
   * Says that, until this transaction ends, nobody else has reason to use the spaces that it
   * writes. A store may then lock them whole, which is much cheaper than key by key.
   */
  void expectNoRivals();
}
