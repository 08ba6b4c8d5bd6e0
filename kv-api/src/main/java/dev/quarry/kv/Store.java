package dev.quarry.kv;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An ordered, transactional key-value store. Failures are {@link StoreException}s. */
public interface Store extends AutoCloseable {
  boolean has(Capability capability);

  /** Null if no other process can use the store. */
  default @Nullable Cluster cluster() {
    return null;
  }

  /** An object that runs one transaction after another. It holds nothing between them. */
  Transaction newTransaction();

  /** A snapshot that holds every acknowledged commit. The caller closes it. */
  Snapshot snapshot();

  /**
   * Waits for the commits that listeners have already heard of, then takes a snapshot of the newest
   * state, which may be ahead of {@link #snapshot}. The caller closes it.
   */
  Snapshot newestSnapshot();

  /** Waits until every commit so far is on the device and in {@link #snapshot}. */
  void sync();

  /**
   * When off, a commit completes once the operating system has it, and is synced within about a
   * second: it survives the end of the process, but perhaps not a loss of power. It is on at first.
   */
  void setSyncOnCommit(boolean on);

  /** How often the log has been synced since the store was opened. */
  long syncCount();

  /** Counts since the store was opened that only this kind of store has, by name in lower case. */
  default Map<String, Long> tallies() {
    return Map.of();
  }

  void addCommitListener(CommitListener listener);

  void removeCommitListener(CommitListener listener);

  /**
   * The listener gets the waits of each deadlock, the victim's first, while they all still last. It
   * must be brief.
   */
  void setDeadlockListener(Consumer<List<LockWait>> listener);

  /**
   * Starts a load.
   *
   * @param cancelled ends the load early, when it turns true
   */
  BulkLoad newBulkLoad(BooleanSupplier cancelled);

  /**
   * A local directory for temporary files, which is emptied when the store is opened.
   *
   * @throws StoreException if its disk is nearly full
   */
  Path scratchDirectory();

  /**
   * Where files that can be made again from the store may outlive the process, or null if there is
   * no such place. It may not exist yet.
   */
  default @Nullable Path cacheDirectory() {
    return null;
  }

  /**
   * Adds a backup of every commit so far to a directory, which is new, empty or holds earlier
   * backups. Writes go on meanwhile.
   *
   * @param keep how many of the directory's newest backups are to remain
   */
  Backup backUp(Path directory, int keep, Backup.Watcher watcher);

  /** Roughly the bytes that a range takes in the store, where they may be compressed. */
  long approximateSize(KeyRange range);

  /** Cuts a range into at most that many neighbouring parts of roughly equal size. Only a hint. */
  List<KeyRange> regions(KeyRange range, int count);

  /**
   * The highest value that a commit has {@linkplain Transaction#raiseCounter given} a counter, or
   * 0.
   */
  long counter(byte[] key);

  /** Fails all work that is still running, and frees everything. */
  @Override
  void close();
}
