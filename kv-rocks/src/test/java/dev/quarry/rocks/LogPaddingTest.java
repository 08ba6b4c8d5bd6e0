package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.MoreCollectors;
import com.google.common.io.MoreFiles;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.contract.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;

/** Opens what a loss of power, or damage, could leave of a padded log. */
final class LogPaddingTest {
  private static final StoreLimits LIMITS = StoreLimits.forHeap(64 << 20);
  private static final int SECTOR = 512;
  private static final int BLOCK = 32 << 10;

  @TempDir Path directory;

  /** The store's files while it was empty. */
  private Path empty;

  /** The log after each number of commits, until a little beyond its first block. */
  private final List<byte[]> logs = new ArrayList<>();

  private int copies;

  @BeforeEach
  void write() throws IOException {
    Path live = directory.resolve("live");
    try (RocksStore store = RocksStore.open(live, LIMITS)) {
      empty = copyOf(live);
      Client client = new Client(store);
      do {
        logs.add(Files.readAllBytes(logOf(live)));
        client.put(logs.size(), "x".repeat(700)).commit();
      } while (logs.get(logs.size() - 1).length < BLOCK + LogPadding.PAGE_SIZE);
    }
  }

  @Test
  void aWriteThatReachedOnlySomeSectorsLosesNoEarlierCommit() throws IOException {
    int tears = 0;
    for (int commits = logs.size() - 9; commits < logs.size() - 1; commits++) {
      byte[] before = logs.get(commits);
      byte[] after = logs.get(commits + 1);
      assertThat(rowsAfterRecovering(before)).isEqualTo(commits);
      // The size changes only once all sectors have been written.
      byte[] written = Arrays.copyOf(after, before.length);
      for (int at = 0; at < before.length; at += SECTOR) {
        int end = Math.min(before.length, at + SECTOR);
        if (!Arrays.equals(before, at, end, written, at, end)) {
          byte[] torn = written.clone();
          System.arraycopy(before, at, torn, at, end - at);
          assertThat(rowsAfterRecovering(torn)).isEqualTo(commits);
          tears++;
        }
      }
    }
    assertThat(tears).isGreaterThan(10);
  }

  @Test
  void damageBeforeTheFillerIsNotTakenForATear() throws IOException {
    byte[] intact = logs.get(3);
    int end = Arrays.mismatch(intact, logs.get(4));
    assertThat(end).isLessThan(intact.length - SECTOR);
    Path log = directory.resolve("damaged.log");
    for (int bit = 0; bit < end * Byte.SIZE; bit++) {
      byte[] damaged = intact.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
      assertThat(LogCheck.check(Files.write(log, damaged))).isEqualTo(LogCheck.State.DAMAGED);
    }
    assertRefusedWithSector(intact, end - end % SECTOR, (byte) 0);
    assertRefusedWithSector(intact, end - end % SECTOR, (byte) 0xFF);
    assertRefusedWithSector(logs.get(10), SECTOR, LogPadding.FILLER);
  }

  @Test
  void recoveryGoesOnFromFillerToTheNextLog() throws IOException {
    Path live = copyOf(empty);
    Path crashed;
    try (RocksStore store = RocksStore.open(live, LIMITS);
        FlushOptions unawaited = new FlushOptions().setWaitForFlush(false)) {
      Client client = new Client(store);
      client.put(1, "in the first log").commit();
      Path first = logOf(live);
      byte[] padded = Files.readAllBytes(first);
      assertThat(padded).endsWith(LogPadding.FILLER, LogPadding.FILLER);
      store.rocks.run(RocksDB::pauseBackgroundWork);
      store.rocks.run(db -> db.flush(unawaited));
      client.put(2, "in the second").commit();
      crashed = copyOf(live);
      Files.write(crashed.resolve(live.relativize(first)), padded, StandardOpenOption.WRITE);
      store.rocks.run(RocksDB::continueBackgroundWork);
    }
    try (RocksStore store = RocksStore.open(crashed, LIMITS)) {
      assertThat(new Client(store).scanAll()).hasSize(2);
    }
  }

  private void assertRefusedWithSector(byte[] intact, int start, byte content) {
    byte[] damaged = intact.clone();
    Arrays.fill(damaged, start, start + SECTOR, content);
    assertThatThrownBy(() -> rowsAfterRecovering(damaged))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("damaged log");
  }

  /** A store that has recovered must also take a commit, and open again. */
  private int rowsAfterRecovering(byte[] log) throws IOException {
    Path copy = copyOf(empty);
    Files.write(logOf(copy), log);
    try (RocksStore store = RocksStore.open(copy, LIMITS)) {
      new Client(store).put(0, "later").commit();
    }
    try (RocksStore store = RocksStore.open(copy, LIMITS)) {
      return new Client(store).scanAll().size() - 1;
    }
  }

  private Path copyOf(Path store) throws IOException {
    Path copy = directory.resolve("copy" + copies++);
    for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(store)) {
      try {
        Files.copy(file, copy.resolve(store.relativize(file)));
      } catch (NoSuchFileException obsolete) {
        // An open store deletes such files in the background.
      }
    }
    return copy;
  }

  private static Path logOf(Path store) throws IOException {
    try (Stream<Path> files = Files.list(store.resolve("rocksdb"))) {
      return files
          .filter(file -> file.toString().endsWith(".log"))
          .collect(MoreCollectors.onlyElement());
    }
  }
}
