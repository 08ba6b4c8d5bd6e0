package dev.quarry.rocks;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.kv.FileErrors;
import dev.quarry.kv.StoreException;
import dev.quarry.rocks.log.CommitLog;
import dev.quarry.rocks.log.DamagedLogException;
import dev.quarry.rocks.log.RocksLogCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The layout of the store's files, and the version of their format. */
final class DataDirectory {
  /** Covers everything that is stored, the layers above included. */
  static final String FORMAT_VERSION = "3";

  /** It differs only in having RocksDB's own log, which RocksDB replays as it opens. */
  private static final String FORMAT_WITH_ROCKSDB_LOG = "2";

  private final Path root;

  private DataDirectory(Path root) {
    this.root = root;
  }

  /** Checks the format of an existing store, or records that of a new one. */
  static DataDirectory open(Path root) {
    DataDirectory directory = new DataDirectory(root);
    Path formatFile = directory.formatFile();
    try {
      if (!Files.exists(formatFile)) {
        if (Files.exists(directory.database())) {
          throw directory.cannotOpen("has data but no FORMAT file", null);
        }
        Files.createDirectories(root);
        writeDurably(formatFile, FORMAT_VERSION + "\n");
        createPrivate(directory.database());
        createPrivate(directory.scratch());
      }
      String found = directory.format();
      if (!found.equals(FORMAT_VERSION) && !found.equals(FORMAT_WITH_ROCKSDB_LOG)) {
        throw directory.cannotOpen(
            "has format version "
                + found
                + ", but this Quarry reads only versions "
                + FORMAT_WITH_ROCKSDB_LOG
                + " and "
                + FORMAT_VERSION,
            null);
      }
    } catch (IOException e) {
      throw directory.unusable(e);
    }
    return directory;
  }

  /** A directory that has no database, and perhaps does not exist. */
  static DataDirectory vacant(Path root) {
    DataDirectory directory = new DataDirectory(root);
    if (Files.exists(directory.formatFile()) || Files.exists(directory.database())) {
      throw directory.cannotOpen("already holds a database", null);
    }
    return directory;
  }

  /** Has the database's files written aside. One that is cut short can never be opened. */
  void fill(String format, Consumer<Path> writer) {
    try {
      Path draft = Files.createTempDirectory(Files.createDirectories(root), "draft");
      try {
        writer.accept(draft);
        CommitLog.create(draft);
        Files.move(draft, database());
      } catch (IOException | StoreException e) {
        MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
        throw e;
      }
      createPrivate(scratch());
      writeDurably(formatFile(), format + "\n");
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  /** A crash leaves all of the file or none. */
  static void writeDurably(Path file, String text) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.writeString(draft, text, CREATE, WRITE, TRUNCATE_EXISTING, SYNC);
    Files.move(draft, file, ATOMIC_MOVE);
  }

  private String format() throws IOException {
    return Files.readString(formatFile()).strip();
  }

  /** Keeps an earlier Quarry out, which would overlook the log. */
  void recordFormat() throws IOException {
    if (!format().equals(FORMAT_VERSION)) {
      writeDurably(formatFile(), FORMAT_VERSION + "\n");
    }
  }

  private Path formatFile() {
    return root.resolve("FORMAT");
  }

  /** Other users of the machine must not get past the accounts by reading the files. */
  static void createPrivate(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      // A temporary directory is its owner's alone from the start.
      Files.move(
          Files.createTempDirectory(directory.toAbsolutePath().getParent(), "draft"), directory);
    }
  }

  Path database() {
    return root.resolve("rocksdb");
  }

  /** Holds the files of large transactions, on the database's file system so that they can move. */
  Path scratch() {
    return root.resolve("scratch");
  }

  Path cache() {
    return root.resolve("cache");
  }

  /** To be called before RocksDB opens, which syncs the directory. */
  void prepareLogs() {
    try {
      createPrivate(database());
      if (format().equals(FORMAT_WITH_ROCKSDB_LOG)) {
        RocksLogCheck.check(database());
      } else if (Files.exists(database().resolve("CURRENT"))) {
        // RocksDB has been here, so a missing log is a lost one.
        return;
      }
      CommitLog.create(database());
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  /** Removes what a crash left behind. Only for the process that holds the database's lock. */
  void resetScratch() {
    try {
      if (Files.exists(scratch())) {
        MoreFiles.deleteDirectoryContents(scratch(), RecursiveDeleteOption.ALLOW_INSECURE);
      }
      Files.createDirectories(scratch());
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  StoreException cannotOpen(String problem, @Nullable Exception cause) {
    return new StoreException(
        StoreException.Reason.CANNOT_OPEN, "The data directory " + root + " " + problem, cause);
  }

  StoreException unusable(IOException cause) {
    return cannotOpen(
        cause instanceof DamagedLogException
            ? "has a damaged log, rocksdb/" + cause.getMessage()
            : "cannot be used: " + FileErrors.describe(cause),
        cause);
  }
}
