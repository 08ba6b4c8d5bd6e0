package dev.quarry.rocks.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commit at index i of the list has version i + 1. */
final class CommitLogTest {
  private static final List<String> FILES = List.of("commits-a", "commits-b");

  private final Random random = new Random(1);
  private final List<byte[]> commits = new ArrayList<>();
  @TempDir Path directory;
  @TempDir Path crashed;
  private CommitLog log;

  @BeforeEach
  void open() throws IOException {
    CommitLog.create(directory);
    log = new CommitLog(directory);
  }

  @AfterEach
  void close() throws IOException {
    log.close();
  }

  private void commit(int length, boolean sync) {
    byte[] batch = new byte[length];
    random.nextBytes(batch);
    commits.add(batch);
    log.add(commits.size(), batch);
    log.write(sync);
  }

  private byte[] bytesOf(String file) throws IOException {
    return Files.readAllBytes(directory.resolve(file));
  }

  /** Checks that a replay gives the commits after a version in order, and returns the last. */
  private int replay(Path files, int after) throws IOException {
    int[] reached = {after};
    CommitLog.replay(files, after, batch -> assertThat(batch).isEqualTo(commits.get(reached[0]++)));
    return reached[0];
  }

  @Test
  void aLossOfPowerKeepsAllThatWasSyncedWhicheverSectorsItSpares() throws IOException {
    int flushed = 0;
    for (int round = 0; round < 150; round++) {
      commit(1 + random.nextInt(600), true);
      int synced = commits.size();
      if (round % 7 == 0) {
        flushed += random.nextInt(synced - flushed + 1);
        log.noteFlushed(flushed);
      }
      List<byte[]> before = List.of(bytesOf(FILES.get(0)), bytesOf(FILES.get(1)));
      for (int i = random.nextInt(4); i >= 0; i--) {
        commit(1 + random.nextInt(random.nextInt(5) == 0 ? 150_000 : 700), false);
      }
      assertThat(replay(directory, flushed)).isEqualTo(commits.size());

      for (int file = 0; file < FILES.size(); file++) {
        byte[] mixed = bytesOf(FILES.get(file));
        byte[] old = Arrays.copyOf(before.get(file), mixed.length);
        for (int at = 0; at < mixed.length; at += Frames.SECTOR) {
          if (random.nextInt(3) == 0) {
            System.arraycopy(old, at, mixed, at, Frames.SECTOR);
          }
        }
        Files.write(crashed.resolve(FILES.get(file)), mixed);
      }
      assertThat(replay(crashed, flushed)).isGreaterThanOrEqualTo(synced);
    }
    assertThat(bytesOf(FILES.get(0)).length + bytesOf(FILES.get(1)).length)
        .as("the files are used again")
        .isLessThan(commits.stream().mapToInt(batch -> batch.length).sum() / 2);
  }

  @Test
  void aTornStartOfALapDoesNotDamageTheLapThatItOverwrites() throws IOException {
    for (int i = 0; i < 60; i++) {
      commit(10_000, true);
    }
    log.noteFlushed(40);
    byte[] torn = bytesOf(FILES.get(0));
    commit(30, false);
    byte[] written = bytesOf(FILES.get(0));
    assertThat(written).isNotEqualTo(torn);
    System.arraycopy(written, Frames.SECTOR, torn, Frames.SECTOR, Frames.SECTOR);
    Files.write(crashed.resolve(FILES.get(0)), torn);
    Files.write(crashed.resolve(FILES.get(1)), bytesOf(FILES.get(1)));
    assertThat(replay(crashed, 40)).isEqualTo(60);
  }

  private void assertDamaged(byte[] firstFile) throws IOException {
    Files.write(crashed.resolve(FILES.get(0)), firstFile);
    Files.write(crashed.resolve(FILES.get(1)), bytesOf(FILES.get(1)));
    assertThatThrownBy(() -> replay(crashed, 0)).isInstanceOf(DamagedLogException.class);
  }

  @Test
  void anyFlippedBitIsFound() throws IOException {
    commit(450, true);
    commit(30, true);
    commit(30, true);
    byte[] intact = Arrays.copyOf(bytesOf(FILES.get(0)), 2 * Frames.SECTOR);
    for (int bit = 0; bit < intact.length * Byte.SIZE; bit++) {
      byte[] damaged = intact.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
      assertDamaged(damaged);
    }
  }

  @Test
  void aLostSectorBeforeASyncedCommitIsFound() throws IOException {
    commit(2000, true);
    commit(30, true);
    for (int sector = 0; sector < 3; sector++) {
      byte[] damaged = bytesOf(FILES.get(0));
      Arrays.fill(damaged, sector * Frames.SECTOR, (sector + 1) * Frames.SECTOR, (byte) 0);
      assertDamaged(damaged);
    }
  }

  @Test
  void aLostLapIsFound() throws IOException {
    commit(300_000, true);
    commit(30, true);
    assertDamaged(new byte[0]);
    assertThat(replay(crashed, 1)).isEqualTo(2);
  }

  @Test
  void anInterruptedThreadCanCommit() throws IOException {
    Thread.currentThread().interrupt();
    commit(30, true);
    assertThat(Thread.interrupted()).isTrue();
    commit(30, true);
    assertThat(replay(directory, 0)).isEqualTo(2);
  }

  @Test
  void nothingIsWrittenAfterAFailure() throws IOException {
    log.close();
    assertThatThrownBy(() -> commit(30, true)).hasMessageStartingWith("the log cannot be written");
    assertThatThrownBy(log::checkWritable).hasMessageStartingWith("the log cannot be written");
  }
}
