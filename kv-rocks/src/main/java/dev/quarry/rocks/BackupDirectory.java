package dev.quarry.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.quarry.kv.Backup;
import dev.quarry.kv.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rocksdb.BackupEngine;
import org.rocksdb.BackupEngineOptions;
import org.rocksdb.Env;
import org.rocksdb.RocksDBException;

/**
 * The layout of a directory of backups, and the proof that one of them is whole.
 *
 * <pre>
 * QUARRY-BACKUPS   empty. It marks the directory, and whoever adds a backup locks it
 * store/           RocksDB's backup engine, whose meta/N lists each file of backup N with its CRC-32C
 * N.backup         the seal, written last: the time, the format, and a checksum of itself and meta/N
 * </pre>
 *
 * RocksDB's Java classes cannot verify a backup without restoring it, and its lists have no
 * checksum.
 */
final class BackupDirectory {
  private static final Pattern NUMBERED = Pattern.compile("([1-9]\\d{0,8})(\\.backup|\\.tmp)?");
  private static final Pattern LISTED_FILE = Pattern.compile("(?m)^(\\S+) crc32 (\\d+)");
  private static final Pattern SEAL =
      Pattern.compile("time (\\S+)\nformat (\\S+)\nchecksum \\w+\n");

  /** A backup that has passed its checks, and the version of the format of its data. */
  record Verified(Backup backup, String format) {}

  private final Path root;

  BackupDirectory(Path root) {
    this.root = root;
  }

  Path marker() {
    return root.resolve("QUARRY-BACKUPS");
  }

  Path store() {
    return root.resolve("store");
  }

  Path sealOf(int number) {
    return root.resolve(number + ".backup");
  }

  private Path listOf(int number) {
    return store().resolve("meta").resolve(Integer.toString(number));
  }

  /** Opens RocksDB's part, for a database whose files are in that environment. */
  BackupEngine openEngine(Env databaseFiles) throws RocksDBException {
    try (BackupEngineOptions options = new BackupEngineOptions(store().toString())) {
      return BackupEngine.open(
          databaseFiles, options.setBackupEnv(Env.getDefault()).setBackupLogFiles(false));
    }
  }

  /** Of the backups that were finished. */
  NavigableSet<Integer> sealedNumbers() {
    NavigableSet<Integer> numbers = numbersIn(Stream.of(root));
    numbers.removeIf(number -> Files.notExists(sealOf(number)));
    return numbers;
  }

  /** Of the newest backup that has left any trace, so that a partial one is not passed over. */
  int newestNumber() {
    NavigableSet<Integer> numbers =
        numbersIn(Stream.of(store().resolve("meta"), store().resolve("private")));
    numbers.addAll(sealedNumbers());
    if (numbers.isEmpty() || !Files.isDirectory(store())) {
      throw new StoreException(StoreException.Reason.IO, "There is no backup in " + root);
    }
    return numbers.last();
  }

  private static NavigableSet<Integer> numbersIn(Stream<Path> folders) {
    return folders
        .flatMap(folder -> filesOf(folder).stream())
        .map(file -> NUMBERED.matcher(file.getName()))
        .filter(Matcher::matches)
        .map(name -> Integer.valueOf(name.group(1)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** None if there is no such folder. */
  static List<File> filesOf(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null ? List.of() : List.of(files);
  }

  /** Reads back what RocksDB has written, and what it has taken over from earlier backups. */
  Backup seal(int number, Instant time, String format, Backup.Watcher watcher) throws IOException {
    byte[] list = read(number, listOf(number));
    Backup backup = checkFiles(number, time, list, watcher);
    DataDirectory.writeDurably(sealOf(number), sealText(time.toString(), format, list));
    return backup;
  }

  private static String sealText(String time, String format, byte[] list) {
    String facts = "time " + time + "\nformat " + format + "\n";
    HashCode checksum = Hashing.sha256().newHasher().putString(facts, UTF_8).putBytes(list).hash();
    return facts + "checksum " + checksum + "\n";
  }

  Verified verify(int number, Backup.Watcher watcher) throws IOException {
    String seal = new String(read(number, sealOf(number)), UTF_8);
    byte[] list = read(number, listOf(number));
    Matcher facts = SEAL.matcher(seal);
    if (!facts.matches() || !seal.equals(sealText(facts.group(1), facts.group(2), list))) {
      throw faulty(
          number, "damaged: " + name(sealOf(number)) + " does not match " + name(listOf(number)));
    }
    return new Verified(
        checkFiles(number, Instant.parse(facts.group(1)), list, watcher), facts.group(2));
  }

  private Backup checkFiles(int number, Instant time, byte[] list, Backup.Watcher watcher)
      throws IOException {
    Map<Path, Long> checksums = new LinkedHashMap<>();
    for (Matcher line = LISTED_FILE.matcher(new String(list, UTF_8)); line.find(); ) {
      checksums.put(store().resolve(line.group(1)), Long.parseLong(line.group(2)));
    }
    long bytes = 0;
    for (Path file : checksums.keySet()) {
      bytes += Files.size(present(number, file));
    }
    AtomicLong done = new AtomicLong();
    watcher.begin("verifying the backup", bytes, done::get);
    for (Map.Entry<Path, Long> listed : checksums.entrySet()) {
      watcher.checkCancelled();
      Path file = listed.getKey();
      if (MoreFiles.asByteSource(file).hash(Hashing.crc32c()).padToLong() != listed.getValue()) {
        throw faulty(number, "damaged: " + name(file) + " does not match its checksum");
      }
      done.addAndGet(Files.size(file));
    }
    return new Backup(number, time, checksums.size(), bytes);
  }

  private byte[] read(int number, Path file) throws IOException {
    return Files.readAllBytes(present(number, file));
  }

  private Path present(int number, Path file) {
    if (Files.notExists(file)) {
      throw faulty(number, "incomplete: " + name(file) + " is missing");
    }
    return file;
  }

  private Path name(Path file) {
    return root.relativize(file);
  }

  private StoreException faulty(int number, String problem) {
    return new StoreException(
        StoreException.Reason.IO, "Backup " + number + " in " + root + " is " + problem);
  }
}
