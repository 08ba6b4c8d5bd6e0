package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.Keys;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
import dev.quarry.kv.buffer.WriteBuffer;
import dev.quarry.kv.contract.Client;
import dev.quarry.kv.contract.StoreContract;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDB;

final class RocksStoreTest extends StoreContract {
  private static final StoreLimits SMALL =
      new StoreLimits(32 << 20, 64 << 10, 4 << 20, 32 << 10, 100);

  @Override
  protected Store open() {
    return RocksStore.open(directory, SMALL);
  }

  @Test
  void aDirectoryInUseOrOfAnotherFormatIsRefused() throws IOException {
    assertThatThrownBy(this::open).hasMessageEndingWith("is in use by another Quarry");
    store.close();
    Files.writeString(directory.resolve("FORMAT"), "99\n");
    assertThatThrownBy(this::open)
        .hasMessageEndingWith("has format version 99, but this Quarry reads only versions 2 and 3");
  }

  @Test
  void aCacheMissIsReportedRatherThanWaitedFor() {
    IntStream.range(100, 20_000).forEach(i -> a.put(i, "row " + i));
    a.commit();
    restart();
    a.transaction.setMayBlock(false);
    assertThatThrownBy(() -> a.get(5000)).isSameAs(WouldBlock.INSTANCE);
    assertThatThrownBy(() -> a.insert(5000, "again")).isSameAs(WouldBlock.INSTANCE);
    assertThatThrownBy(() -> a.scan(9000, 9002, ReadMode.SNAPSHOT)).isSameAs(WouldBlock.INSTANCE);
    b.get(5000);
    b.scan(9000, 9002, ReadMode.SNAPSHOT);
    assertThat(a.get(5000)).isEqualTo("row 5000");
    assertThat(a.scan(9000, 9002, ReadMode.SNAPSHOT)).hasSize(2);
  }

  @Test
  void acknowledgedCommitsAreInTheFilesOfARunningStore(@TempDir Path copy) throws IOException {
    IntStream.range(100, 200).forEach(i -> a.put(i, "row").commit());
    copyFiles(copy);
    try (Store recovered = RocksStore.open(copy, SMALL)) {
      assertThat(new Client(recovered).scanAll()).hasSize(103);
    }
  }

  @Test
  void damageInTheMiddleOfTheLogIsAnError(@TempDir Path copy) throws IOException {
    IntStream.range(100, 200).forEach(i -> a.put(i, "intact " + i).commit());
    copyFiles(copy);
    try (Stream<Path> files = Files.walk(copy)) {
      Path log = files.filter(file -> file.endsWith("commits-a")).findAny().orElseThrow();
      String bytes = Files.readString(log, StandardCharsets.ISO_8859_1);
      Files.writeString(
          log, bytes.replace("intact 150", "broken 150"), StandardCharsets.ISO_8859_1);
    }
    assertFails(StoreException.Reason.CANNOT_OPEN, () -> RocksStore.open(copy, SMALL));
  }

  @Test
  void aCommitThatIsLoggedWhileItIsAppliedIsRecovered(@TempDir Path copies) throws IOException {
    a.insertAll(100, 400, "row").commit();
    a.put(100, "changed").commit();
    assertRecovers(copies.resolve("copy"));
  }

  @Test
  void aMissingLogIsAnError(@TempDir Path copy) throws IOException {
    copyFiles(copy);
    Files.delete(copy.resolve("rocksdb/commits-a"));
    assertThatThrownBy(() -> RocksStore.open(copy, SMALL)).hasMessageContaining("commits-a");
  }

  @Test
  void onlyKeysAboveAllThatWereEverCommittedAreKnownToBeAbsent() {
    RocksStore rocksStore = (RocksStore) store;
    a.put(500, "before the bound").commit();
    HighestKeys keys = rocksStore.committer.highestKeys;
    // It is found in the background, once it has been asked for often enough.
    while (!keys.isKnownAbsent(Client.key(501), 8)) {
      Thread.onSpinWait();
    }
    assertThat(keys.isKnownAbsent(Client.key(500), 8)).isFalse();

    a.put(600, "low").put(700, "high");
    a.transaction.put(Keys.prefix(Client.SPACE + 1), Keys.SPACE_LENGTH, new byte[1], 1);
    a.commit();
    assertThat(b.insert(700, "again")).isFalse();
    assertThat(keys.isKnownAbsent(Client.key(701), 8)).isTrue();

    a.insertAll(1000, 20_000, "ingested").commit();
    assertThat(b.insert(19_999, "again")).isFalse();
  }

  /** Recovery rests on RocksDB's starting at the version of its table files, and no higher. */
  @Test
  void noChangeOfTableFilesHidesALoggedCommit(@TempDir Path copies) throws IOException {
    RocksStore rocksStore = (RocksStore) store;
    rocksStore.rocks.flush();
    a.put(100, "flushed").commit();
    rocksStore.rocks.flush();
    a.put(900, "before a compaction of other keys").commit();
    rocksStore.rocks.run(db -> db.compactRange(Client.key(0), Client.key(200)));
    assertThat(
            rocksStore.rocks.<Long>call(
                db -> db.getLongProperty("rocksdb.num-entries-active-mem-table")))
        .isOne();
    assertRecovers(copies.resolve("compacted"));

    a.put(102, "before an ingestion").commit();
    try (SortedFiles files =
        new SortedFiles(rocksStore.rocks, copies, rocksStore.reserve, () -> false)) {
      WriteBuffer writes = rocksStore.newWriteBuffer();
      writes.put(Client.key(5000), 8, new byte[1], 1);
      files.build(writes);
      files.ingest();
      writes.rollbackTo(0);
    }
    a.put(103, "after it").commit();
    assertRecovers(copies.resolve("ingested"));
  }

  private void assertRecovers(Path copy) throws IOException {
    copyFiles(Files.createDirectory(copy));
    for (int start = 0; start < 2; start++) {
      try (Store recovered = RocksStore.open(copy, SMALL)) {
        assertThat(new Client(recovered).scanAll()).isEqualTo(new Client(store).scanAll());
      }
    }
  }

  @Test
  void theLogKeepsWhatNoFlushHasTaken(@TempDir Path copies) throws IOException {
    RocksStore rocksStore = (RocksStore) store;
    for (int round = 0; round < 6; round++) {
      for (int i = 0; i < 40; i++) {
        a.put(100 + 40 * round + i, "x".repeat(8000)).commit();
        rocksStore.rocks.run(rocksStore.rocks.writer::releaseLog);
      }
      assertRecovers(copies.resolve("round" + round));
      if (round % 3 == 2) {
        rocksStore.rocks.flush();
      }
    }
  }

  /** The copy is what a killed process would have left. */
  private void copyFiles(Path target) throws IOException {
    Rocks rocks = ((RocksStore) store).rocks;
    rocks.run(RocksDB::pauseBackgroundWork);
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.skip(1).filter(path -> !path.endsWith("LOCK")).toList()) {
        Files.copy(file, target.resolve(directory.relativize(file)));
      }
    } finally {
      rocks.run(RocksDB::continueBackgroundWork);
    }
  }
}
