package dev.quarry.rocks;

import dev.quarry.kv.Backup;
import dev.quarry.kv.FileErrors;
import dev.quarry.kv.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BackupEngine;
import org.rocksdb.Env;
import org.rocksdb.RestoreOptions;
import org.rocksdb.RocksDBException;

/**
 * Checks a backup, and makes a data directory of it. A failure's message is one line for the user.
 */
public final class Restore {
  private final BackupDirectory directory;
  private final int number;

  /** Without a number, it takes the directory's newest backup. */
  public Restore(Path backups, @Nullable Integer number) {
    directory = new BackupDirectory(backups);
    this.number = number != null ? number : directory.newestNumber();
  }

  public Backup verify() {
    return verified().backup();
  }

  private BackupDirectory.Verified verified() {
    try {
      return directory.verify(number, new Backup.Watcher() {});
    } catch (IOException e) {
      throw new StoreException(
          StoreException.Reason.IO, "The backup cannot be read: " + FileErrors.describe(e), e);
    }
  }

  /** Writes nothing unless the backup is whole, and the directory has no database. */
  public Backup to(Path dataDirectory) {
    DataDirectory target = DataDirectory.vacant(dataDirectory);
    BackupDirectory.Verified verified = verified();
    NativeLibrary.load();
    target.fill(verified.format(), this::copy);
    return verified.backup();
  }

  private void copy(Path database) {
    try (BackupEngine engine = directory.openEngine(Env.getDefault());
        RestoreOptions options = new RestoreOptions(false)) {
      engine.restoreDbFromBackup(number, database.toString(), database.toString(), options);
    } catch (RocksDBException e) {
      throw Rocks.failure(e);
    }
  }
}
