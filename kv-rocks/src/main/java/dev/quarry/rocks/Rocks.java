package dev.quarry.rocks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.kv.FileErrors;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import dev.quarry.rocks.log.CommitLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Env;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The open database, and what every user of it shares. Native calls are made inside its gate. */
final class Rocks {
  private static final Logger LOG = LoggerFactory.getLogger(Rocks.class);

  /** Work on the database. */
  interface Call<T> {
    T apply(RocksDB db) throws RocksDBException;
  }

  /** Work on the database that gives nothing back. */
  interface Action {
    void apply(RocksDB db) throws RocksDBException;
  }

  final RocksDB db;
  final Options options;
  final Gate gate = new Gate();
  final EarlyFlush earlyFlush = new EarlyFlush();
  final ReadPace pace = new ReadPace();
  final IteratorPool iterators;
  final StoreWriter writer;
  private final Set<RocksSnapshot> snapshots = ConcurrentHashMap.newKeySet();
  private final ReadOptions cacheOnly = Access.CACHE_ONLY.newOptions();
  private final ReadOptions caching = Access.CACHING.newOptions();

  /** The files of a database that lives in memory. */
  private final @Nullable Env memory;

  private Rocks(
      RocksDB db,
      Options options,
      StoreLimits limits,
      @Nullable CommitLog log,
      @Nullable Env memory) {
    this.db = db;
    this.memory = memory;
    writer = new StoreWriter(this, limits.pageCacheBytes(), log);
    this.options = options;
    iterators = new IteratorPool(db);
  }

  static Rocks open(DataDirectory directory, StoreLimits limits) {
    directory.prepareLogs();
    NativeLibrary.load();
    Options options = Tuning.options(limits);
    RocksDB db;
    try {
      db = RocksDB.open(options, directory.database().toString());
    } catch (RocksDBException e) {
      options.close();
      String message = String.valueOf(e.getMessage());
      // RocksDB tells a held lock from other I/O errors only in words.
      boolean inUse = message.matches("(?s).*(lock file|lock hold by current process).*");
      throw directory.cannotOpen(
          inUse ? "is in use by another Quarry" : "cannot be opened: " + message, e);
    }
    try {
      return new Rocks(db, options, limits, recover(db, directory), null);
    } catch (RuntimeException | Error e) {
      db.close();
      options.close();
      throw e;
    }
  }

  /** Puts the log's commits into table files, and starts the log afresh. */
  private static CommitLog recover(RocksDB db, DataDirectory directory) {
    try (WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
      // RocksDB starts at the newest version that it has ever put into a table file.
      CommitLog.replay(
          directory.database(),
          db.getLatestSequenceNumber(),
          batch -> {
            try (WriteBatch writes = new WriteBatch(batch)) {
              db.write(unlogged, writes);
            }
          });
      flushAtOnce(db);
      directory.recordFormat();
      return new CommitLog(directory.database());
    } catch (IOException e) {
      throw directory.unusable(e);
    } catch (RocksDBException e) {
      throw directory.cannotOpen("cannot be opened: " + e.getMessage(), e);
    }
  }

  static Rocks openInMemory(StoreLimits limits) {
    NativeLibrary.load();
    Env memory = new RocksMemEnv(Env.getDefault());
    Options options = Tuning.options(limits).setEnv(memory);
    try {
      return new Rocks(RocksDB.open(options, "/quarry"), options, limits, null, memory);
    } catch (RocksDBException e) {
      options.close();
      memory.close();
      throw failure(e);
    }
  }

  /** Writes every entry, as of one moment, to another database. */
  void copyTo(Rocks target) {
    run(
        source -> {
          try (RocksIterator entries = source.newIterator();
              WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
            for (entries.seekToFirst(); entries.isValid(); entries.next()) {
              target.db.put(unlogged, entries.key(), entries.value());
            }
            entries.status();
          }
        });
  }

  /** Makes a place for files that are to be ingested. Files in memory need none. */
  void createFolder(Path folder) {
    try {
      if (memory == null) {
        Files.createDirectory(folder);
      }
    } catch (IOException e) {
      throw new StoreException(StoreException.Reason.IO, FileErrors.describe(e), e);
    }
  }

  /** Removes a folder of files that have numbers as names. A failure must not fail a commit. */
  void deleteFolder(Path folder) {
    try {
      if (memory == null) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      } else {
        // RocksDB's Java classes have no other call that deletes files in memory.
        run(unused -> RocksDB.destroyDB(folder.toString(), options));
      }
    } catch (IOException | StoreException e) {
      LOG.debug("{} is left until the store is closed or next opened", folder, e);
    }
  }

  /** Where the database's files are. */
  Env files() {
    return memory != null ? memory : Env.getDefault();
  }

  /** Puts every commit so far into table files. */
  void flush() {
    try (FlushOptions waiting = new FlushOptions()) {
      run(database -> database.flush(waiting));
    }
  }

  /** Flushes without first waiting for compactions to catch up, for when no write can come. */
  static void flushAtOnce(RocksDB db) throws RocksDBException {
    try (FlushOptions atOnce = new FlushOptions().setAllowWriteStall(true)) {
      db.flush(atOnce);
    }
  }

  /** Reads of the newest state. */
  ReadOptions readOptions(Access access) {
    return access == Access.CACHE_ONLY ? cacheOnly : caching;
  }

  <T> T call(Call<T> call) {
    int slot = gate.enter();
    try {
      return call.apply(db);
    } catch (RocksDBException e) {
      throw failure(e);
    } finally {
      gate.leave(slot);
    }
  }

  void run(Action action) {
    call(
        database -> {
          action.apply(database);
          return database;
        });
  }

  /** A snapshot of the newest state, held once. */
  RocksSnapshot takeSnapshot() {
    return call(
        database -> {
          RocksSnapshot snapshot = new RocksSnapshot(this, database.getSnapshot());
          snapshots.add(snapshot);
          return snapshot;
        });
  }

  void free(RocksSnapshot snapshot) {
    int slot = gate.tryEnter();
    if (slot >= 0) {
      snapshots.remove(snapshot);
      snapshot.free();
      gate.leave(slot);
    }
  }

  /** The version that a snapshot taken now would have. */
  long newestVersion() {
    return call(RocksDB::getLatestSequenceNumber);
  }

  static RuntimeException failure(RocksDBException cause) {
    Status status = cause.getStatus();
    // What RocksDB answers to a cache miss or a write stall, when told not to wait for either.
    if (status != null && status.getCode() == Status.Code.Incomplete) {
      return WouldBlock.INSTANCE;
    }
    boolean full = status != null && status.getSubCode() == Status.SubCode.NoSpace;
    return new StoreException(
        full ? StoreException.Reason.DISK_FULL : StoreException.Reason.IO,
        String.valueOf(cause.getMessage()),
        cause);
  }

  void close() {
    gate.close();
    iterators.closeAll();
    snapshots.forEach(RocksSnapshot::free);
    try (memory;
        options;
        cacheOnly;
        caching) {
      writer.close();
      db.closeE();
    } catch (RocksDBException e) {
      throw failure(e);
    }
  }
}
