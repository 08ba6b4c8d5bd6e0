package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.WouldBlock;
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
        .hasMessageEndingWith("has format version 99, but this Quarry reads only version 2");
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
      Path log = files.filter(file -> file.toString().endsWith(".log")).findAny().orElseThrow();
      String bytes = Files.readString(log, StandardCharsets.ISO_8859_1);
      Files.writeString(
          log, bytes.replace("intact 150", "broken 150"), StandardCharsets.ISO_8859_1);
    }
    assertFails(StoreException.Reason.CANNOT_OPEN, () -> RocksStore.open(copy, SMALL));
  }

  /** The copy is what a killed process would have left. */
  private void copyFiles(Path target) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.skip(1).filter(path -> !path.endsWith("LOCK")).toList()) {
        Files.copy(file, target.resolve(directory.relativize(file)));
      }
    }
  }
}
