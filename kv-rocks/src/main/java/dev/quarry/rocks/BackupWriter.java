package dev.quarry.rocks;

import dev.quarry.kv.Backup;
import dev.quarry.kv.FileErrors;
import dev.quarry.kv.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rocksdb.BackupEngine;
import org.rocksdb.BackupInfo;
import org.rocksdb.LiveFileMetaData;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Adds one backup to a directory. It flushes the memtable and then copies table files only. They
 * are a consistent state by themselves, since each ingestion first flushes what it builds on. With
 * the log they would not be: it could run on past an ingestion that the list of files lacks.
 */
final class BackupWriter {
  private static final Pattern FILE_NUMBER = Pattern.compile("\\d+");

  private final Rocks rocks;
  private final Path root;
  private final BackupDirectory directory;
  private final Backup.Watcher watcher;

  BackupWriter(Rocks rocks, Path root, Backup.Watcher watcher) {
    this.rocks = rocks;
    this.root = root;
    this.watcher = watcher;
    directory = new BackupDirectory(root);
  }

  Backup write(int keep) {
    try (FileChannel marker = openMarker()) {
      if (marker.tryLock() == null) {
        throw new OverlappingFileLockException();
      }
      DataDirectory.createPrivate(directory.store());
      try (BackupEngine engine = directory.openEngine(rocks.files())) {
        refuseStraySeals(engine);
        Backup backup = add(engine);
        prune(engine, keep);
        return backup;
      }
    } catch (OverlappingFileLockException e) {
      throw refusal("another backup is being written to it");
    } catch (IOException e) {
      throw refusal(FileErrors.describe(e));
    } catch (RocksDBException e) {
      throw Rocks.failure(e);
    }
  }

  private FileChannel openMarker() throws IOException {
    Files.createDirectories(root);
    // The root of a new file system counts as empty.
    if (Files.notExists(directory.marker())
        && !BackupDirectory.filesOf(root).stream()
            .allMatch(file -> file.getName().equals("lost+found"))) {
      throw refusal("it holds files that are no backup");
    }
    return FileChannel.open(
        directory.marker(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private Backup add(BackupEngine engine) throws IOException, RocksDBException {
    Instant time = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    rocks.flush();
    announceCopy();
    watcher.checkCancelled();
    rocks.run(db -> engine.createNewBackup(db, false));
    int number = intactNumbers(engine).max().orElseThrow();
    try {
      return directory.seal(number, time, DataDirectory.FORMAT_VERSION, watcher);
    } catch (IOException | RuntimeException e) {
      engine.deleteBackup(number);
      throw e;
    }
  }

  /** The engine reports no progress, but its copies have the numbers of their originals. */
  private void announceCopy() {
    List<LiveFileMetaData> files = rocks.call(RocksDB::getLiveFilesMetaData);
    Set<String> numbers =
        files.stream().map(file -> numberOf(file.fileName())).collect(Collectors.toSet());
    long bytes = files.stream().mapToLong(LiveFileMetaData::size).sum();
    LongSupplier copied =
        () ->
            BackupDirectory.filesOf(directory.store().resolve("shared_checksum")).stream()
                .filter(file -> numbers.contains(numberOf(file.getName())))
                .mapToLong(File::length)
                .sum();
    long needed = bytes - copied.getAsLong();
    if (needed > root.toFile().getUsableSpace()) {
      throw new StoreException(
          StoreException.Reason.DISK_FULL, "the backup needs " + (needed >> 20) + " MB in " + root);
    }
    watcher.begin("copying files", bytes, copied);
  }

  private static String numberOf(String fileName) {
    Matcher number = FILE_NUMBER.matcher(fileName);
    return number.find() ? number.group() : "";
  }

  /** A seal beyond the store's backups would pass for a newer one than that about to be added. */
  private void refuseStraySeals(BackupEngine engine) {
    Integer stray = directory.sealedNumbers().higher(allNumbers(engine).max().orElse(0));
    if (stray != null) {
      throw refusal(
          directory.sealOf(stray).getFileName() + " is left of a backup whose files are missing");
    }
  }

  private static IntStream intactNumbers(BackupEngine engine) {
    return engine.getBackupInfo().stream().mapToInt(BackupInfo::backupId);
  }

  private static IntStream allNumbers(BackupEngine engine) {
    return IntStream.concat(intactNumbers(engine), IntStream.of(engine.getCorruptedBackups()));
  }

  /** Backups that were never sealed, or have lost files, do not count among those that are kept. */
  private void prune(BackupEngine engine, int keep) throws IOException, RocksDBException {
    NavigableSet<Integer> sealed = directory.sealedNumbers();
    int[] whole = intactNumbers(engine).filter(sealed::contains).sorted().toArray();
    if (whole.length <= keep) {
      return;
    }
    int oldestKept = whole[whole.length - keep];
    for (int number : sealed.headSet(oldestKept)) {
      Files.delete(directory.sealOf(number));
    }
    for (int number : allNumbers(engine).toArray()) {
      if (number < oldestKept) {
        engine.deleteBackup(number);
      }
    }
  }

  private StoreException refusal(String reason) {
    return new StoreException(
        StoreException.Reason.IO, "Cannot back up to " + root + ": " + reason);
  }
}
