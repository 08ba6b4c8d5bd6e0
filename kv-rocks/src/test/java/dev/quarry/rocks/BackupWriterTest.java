package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.Backup;
import dev.quarry.kv.contract.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDB;

class BackupWriterTest {
  @TempDir Path directory;
  private RocksStore store;
  private Path backups;

  @BeforeEach
  void fill() {
    store = RocksStore.open(directory.resolve("data"), StoreLimits.forHeap(64 << 20));
    backups = directory.resolve("backups");
    new Client(store).put(1, "one").commit();
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void tellsOfItsStepsAndKeepsASecondBackupOut() {
    List<String> steps = new ArrayList<>();
    store.backUp(
        backups,
        1,
        new Backup.Watcher() {
          @Override
          public void begin(String step, long bytes, LongSupplier bytesDone) {
            steps.add(step);
            assertThat(bytes).isPositive();
            assertThat(bytesDone.getAsLong()).isZero();
            assertThatThrownBy(() -> store.backUp(backups, 1, this))
                .hasMessageContaining("another backup");
          }
        });
    assertThat(steps).containsExactly("copying files", "verifying the backup");
  }

  @Test
  void leavesNoBackupIfItIsCancelledAfterTheCopy() {
    store.backUp(backups, 1, new Backup.Watcher() {});
    Backup.Watcher cancelling =
        new Backup.Watcher() {
          private int steps;

          @Override
          public void begin(String step, long bytes, LongSupplier bytesDone) {
            steps++;
          }

          @Override
          public void checkCancelled() {
            if (steps == 2) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(() -> store.backUp(backups, 1, cancelling))
        .isInstanceOf(CancellationException.class);
    assertThat(new Restore(backups, null).verify().number()).isEqualTo(1);
  }

  @Test
  void aDropDuringTheCopyTakesNoRowsOutOfIt() {
    store.rocks.run(RocksDB::compactRange);
    store.backUp(
        backups,
        1,
        new Backup.Watcher() {
          @Override
          public void begin(String step, long bytes, LongSupplier bytesDone) {
            Client dropping = new Client(store);
            dropping.transaction.dropSpace(Client.SPACE);
            dropping.commit();
            store.rocks.run(store::deleteDroppedFiles);
          }
        });
    Path restored = directory.resolve("restored");
    new Restore(backups, null).to(restored);
    try (RocksStore copy = RocksStore.open(restored, StoreLimits.forHeap(64 << 20))) {
      assertThat(new Client(copy).scanAll()).containsExactly("1=one");
    }
  }

  @Test
  void aStraySealCostsNoBackup() throws IOException {
    store.backUp(backups, 1, new Backup.Watcher() {});
    Files.createFile(backups.resolve("9.backup"));
    assertThatThrownBy(() -> store.backUp(backups, 1, new Backup.Watcher() {}))
        .hasMessageContaining("9.backup");
    assertThat(new Restore(backups, 1).verify().number()).isEqualTo(1);
  }

  @Test
  void keepsWholeBackupsRatherThanWhatIsLeftOfOthers() throws IOException {
    for (int i = 0; i < 3; i++) {
      store.backUp(backups, 3, new Backup.Watcher() {});
    }
    Files.delete(backups.resolve("store/meta/2"));
    Files.createDirectory(backups.resolve("2024"));
    store.backUp(backups, 3, new Backup.Watcher() {});
    assertThat(new Restore(backups, 1).verify().number()).isEqualTo(1);
    assertThat(new Restore(backups, null).verify().number()).isEqualTo(4);
  }
}
