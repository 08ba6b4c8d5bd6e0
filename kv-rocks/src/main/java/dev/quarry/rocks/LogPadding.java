package dev.quarry.rocks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills the log's last page ahead of RocksDB, which goes on writing at its own position. The next
 * small commits then leave the file's size alone, so their syncs need not write its metadata too.
 *
 * <p>To recovery, filler is a record that was cut short: as a length it exceeds any block. The
 * page's last byte is left out, since RocksDB accepts that only in a block that is not full. {@link
 * LogCheck} deals with a page that a crash has left partly overwritten.
 */
final class LogPadding {
  static final int PAGE_SIZE = 4096;

  /** Neither of the values that a damaged sector is likely to hold. */
  static final byte FILLER = (byte) 0xA5;

  private static final Logger LOG = LoggerFactory.getLogger(LogPadding.class);

  /** After a larger commit, too few others would fit in the page. */
  private static final int MAX_GROWTH = PAGE_SIZE / 4;

  /** RocksDB does not tell when it starts another log. To pad the one before does no harm. */
  private static final long SEARCH_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final Rocks rocks;
  private final Path directory;
  private @Nullable Path log;
  private long nextSearch = System.nanoTime();
  // Both count in logged bytes. Asking for the file's size would make Linux stamp the next write
  // with a finer time, and so have metadata to sync after all.
  private long lastSynced;
  private long paddedUntil;

  LogPadding(Rocks rocks, Path directory) {
    this.rocks = rocks;
    this.directory = directory;
  }

  /** To be called before a sync, by one thread at a time. */
  void extend() {
    long logged = rocks.writer.loggedBytes();
    long growth = logged - lastSynced;
    lastSynced = logged;
    if (logged <= paddedUntil || growth >= MAX_GROWTH) {
      return;
    }
    if (System.nanoTime() - nextSearch >= 0) {
      nextSearch = System.nanoTime() + SEARCH_INTERVAL_NANOS;
      log = findNewest();
    }
    Path file = log;
    if (file != null) {
      rocks.writer.tryBetweenWrites(() -> fill(file));
    }
  }

  /** Logs are named by ascending numbers. */
  private @Nullable Path findNewest() {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().endsWith(".log"))
          .max(
              Comparator.comparingInt((Path file) -> file.toString().length())
                  .thenComparing(Comparator.naturalOrder()))
          .orElse(null);
    } catch (IOException e) {
      LOG.debug("The log is left without padding", e);
      return null;
    }
  }

  /** With the log's buffer empty and no write under way, the file cannot grow meanwhile. */
  private void fill(Path file) {
    rocks.run(db -> db.flushWal(false));
    try {
      long size = Files.size(file);
      byte[] filler = new byte[PAGE_SIZE - 1 - (int) (size % PAGE_SIZE)];
      Arrays.fill(filler, FILLER);
      Files.write(file, filler, StandardOpenOption.APPEND);
      paddedUntil = rocks.writer.loggedBytes() + filler.length;
    } catch (IOException e) {
      LOG.debug("The log is left without padding", e);
      log = null;
    }
  }
}
