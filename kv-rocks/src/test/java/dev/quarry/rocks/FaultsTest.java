package dev.quarry.rocks;

import static dev.quarry.kv.contract.StoreContract.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.contract.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** The store on a disk that is slow, full or damaged. */
final class FaultsTest {
  private static final StoreLimits SMALL =
      new StoreLimits(32 << 20, 64 << 10, 4 << 20, 32 << 10, 100);

  private final FaultyDisk disk = new FaultyDisk();
  private Path directory;
  private RocksStore store;
  private Client a;
  private Client b;

  private static final class FaultyDisk extends Disk {
    final Semaphore waitingSyncs = new Semaphore(0);
    volatile CompletableFuture<Void> syncMayEnd = CompletableFuture.completedFuture(null);
    volatile long syncedVersion;
    volatile boolean full;

    @Override
    long freeBytes(Path path) {
      return full ? 0 : Long.MAX_VALUE;
    }

    @Override
    boolean writeLog(Rocks rocks, boolean sync) {
      long version = rocks.newestVersion();
      if (sync && !syncMayEnd.isDone()) {
        waitingSyncs.release();
      }
      if (sync) {
        syncMayEnd.join();
      }
      boolean wrote = super.writeLog(rocks, sync);
      if (sync) {
        syncedVersion = version;
      }
      return wrote;
    }
  }

  @BeforeEach
  void open(@TempDir Path temporary) {
    directory = temporary;
    store = RocksStore.open(directory, SMALL, disk);
    a = new Client(store);
    b = new Client(store);
    a.put(1, "old").commit();
  }

  @AfterEach
  void close() {
    disk.syncMayEnd.complete(null);
    store.close();
  }

  @Test
  void aCommitIsNeitherAcknowledgedNorReadBeforeItsSync() {
    disk.syncMayEnd = new CompletableFuture<>();
    CompletableFuture<Void> first = a.put(1, "new").transaction.commit();
    disk.waitingSyncs.acquireUninterruptibly();
    assertThat(b.get(1)).isEqualTo("old");
    // A locking read does see it, so that transaction must wait as well, even though it writes
    // nothing.
    assertThat(b.get(1, ReadMode.FOR_UPDATE)).isEqualTo("new");
    CompletableFuture<Void> reader = b.transaction.commit();
    CompletableFuture<Long> late =
        a.put(2, "after the sync began").transaction.commit().thenApply(done -> disk.syncedVersion);
    assertThat(List.of(first, reader, late)).noneMatch(CompletableFuture::isDone);

    disk.syncMayEnd.complete(null);
    assertThat(late.join()).isEqualTo(store.rocks.newestVersion());
    first.join();
    assertThat(b.get(1)).isEqualTo("new");
  }

  @Test
  void aFailedSyncLeavesTheOutcomeUnknown() {
    disk.syncMayEnd = CompletableFuture.failedFuture(new IOException("the device has gone"));
    assertFails(Reason.OUTCOME_UNKNOWN, () -> a.put(1, "new").commit());
    assertThat(b.get(1)).isEqualTo("old");
  }

  @Test
  void relaxedCommitsAreSyncedLaterAndTogether() {
    store.setSyncOnCommit(false);
    long syncsBefore = store.syncCount();
    IntStream.range(2, 500).forEach(i -> a.put(i, "relaxed").commit());
    assertThat(b.scanAll()).hasSize(499);
    while (disk.syncedVersion < store.rocks.newestVersion()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
    }
    assertThat(store.syncCount() - syncsBefore).isLessThan(250);
  }

  @Test
  void aFullDiskRefusesWritesUntilThereIsRoom() {
    disk.full = true;
    // Longer than a check of the free space is trusted.
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    assertFails(Reason.DISK_FULL, () -> a.put(1, "small").commit());
    assertFails(Reason.DISK_FULL, () -> IntStream.range(0, 10_000).forEach(i -> a.put(i, "large")));
    a.transaction.rollback();
    assertThat(b.get(1, ReadMode.FOR_UPDATE)).isEqualTo("old");
    b.transaction.dropSpace(Client.SPACE + 1);
    b.commit();

    disk.full = false;
    a.put(2, "room").commit();
    assertThat(b.scanAll()).hasSize(2);
  }

  private Path onlyFile(String extension) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files
          .filter(file -> file.toString().endsWith(extension))
          .collect(MoreCollectors.onlyElement());
    }
  }

  @Test
  void anyFlippedBitInALogOfFormat2IsFoundButATornEndIsNot() throws IOException, RocksDBException {
    store.close();
    try (Options options = Tuning.options(SMALL);
        RocksDB formatTwo = RocksDB.open(options, directory.resolve("rocksdb").toString())) {
      formatTwo.put(Client.key(2), new byte[] {'2'});
      formatTwo.put(Client.key(3), new byte[] {'3'});
    }
    Files.writeString(directory.resolve("FORMAT"), "2\n");
    Path log = onlyFile(".log");
    byte[] intact = Files.readAllBytes(log);
    for (int bit = 0; bit < intact.length * Byte.SIZE; bit++) {
      byte[] damaged = intact.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
      Files.write(log, damaged);
      assertFails(Reason.CANNOT_OPEN, () -> RocksStore.open(directory, SMALL).close());
    }
    Files.write(log, Arrays.copyOf(intact, intact.length - 3));
    store = RocksStore.open(directory, SMALL);
    assertThat(new Client(store).scanAll()).hasSize(2);
    assertThat(directory.resolve("FORMAT")).hasContent("3");
  }

  @Test
  void aDamagedFileIsAnErrorAndNeverAShorterAnswer() throws IOException {
    IntStream.range(2, 1000).forEach(i -> a.put(i, "row " + i).transaction.commitAndWait());
    List<?> rows = b.scanAll();
    store.close();

    Path file = onlyFile(".sst");
    byte[] intact = Files.readAllBytes(file);
    int errors = 0;
    for (int at = 0; at < intact.length; at += intact.length / 20) {
      byte[] damaged = intact.clone();
      damaged[at] ^= 1;
      Files.write(file, damaged);
      try (Store reopened = RocksStore.open(directory, SMALL)) {
        assertThat((List<?>) new Client(reopened).scanAll()).isEqualTo(rows);
      } catch (StoreException e) {
        assertThat(e.reason()).isIn(Reason.IO, Reason.CANNOT_OPEN);
        errors++;
      }
    }
    assertThat(errors).isPositive();
    Files.delete(file);
    assertFails(Reason.CANNOT_OPEN, () -> RocksStore.open(directory, SMALL).close());
  }
}
