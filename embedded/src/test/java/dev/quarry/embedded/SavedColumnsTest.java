package dev.quarry.embedded;

import static dev.quarry.embedded.SessionFixture.query;
import static dev.quarry.embedded.SessionFixture.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.engine.EngineOptions;
import dev.quarry.engine.Session;
import dev.quarry.rocks.StoreLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The column copy's files are used when they hold, and never change an answer. */
class SavedColumnsTest {
  private static final StoreLimits LIMITS =
      new StoreLimits(32 << 20, 64 << 10, 4 << 20, 64 << 10, 500);
  private static final String ALL = "SELECT * FROM t WHERE n >= 0 OR n IS NULL ORDER BY id + 0";

  @TempDir Path root;
  private Path data;
  private long copyBytes = 16 << 20;

  @BeforeEach
  void fill() {
    data = root.resolve("data");
    with(
        session -> {
          run(
              session,
              "CREATE TABLE t (id INT PRIMARY KEY, n INT, kind CHAR(3), note TEXT, x DOUBLE, big DECIMAL(40, 2))",
              """
              INSERT INTO t WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 1000)
              SELECT i, NULLIF(i % 7, 3), NULLIF(i % 3, 0), MD5(i), NULLIF(i, 5) / 8, i * 1000000000000000000000000.25 FROM r""");
          check(session);
        });
  }

  private void with(Consumer<Session> work) {
    EngineOptions options = new EngineOptions(16 << 20, copyBytes, 2, 1, 100, Long.MAX_VALUE, true);
    try (LocalDatabase database = LocalDatabase.open(data, LIMITS, options)) {
      Session session = database.engine().openSession();
      run(session, "CREATE DATABASE IF NOT EXISTS d", "USE d");
      work.accept(session);
    }
  }

  private static void check(Session session) {
    List<String> fromColumns = query(session, ALL);
    run(session, "SET quarry_disabled_optimizations = 'ALL'");
    assertThat(fromColumns).isNotEmpty().isEqualTo(query(session, ALL));
    run(session, "SET quarry_disabled_optimizations = ''");
  }

  private List<Path> segmentFiles() throws IOException {
    try (Stream<Path> files = Files.list(data.resolve("cache"))) {
      return files.filter(file -> file.toString().endsWith(".segment")).sorted().toList();
    }
  }

  private static void replace(Path target, Path source) throws IOException {
    if (Files.exists(target)) {
      MoreFiles.deleteRecursively(target, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
  }

  @Test
  void keepsItsFilesThroughRestartsAndWrites() throws IOException {
    List<Path> files = segmentFiles();
    assertThat(files).hasSize(10);
    with(
        session -> {
          run(session, "UPDATE t SET n = 77 WHERE id IN (1, 500)");
          check(session);
          run(session, "DELETE FROM t WHERE id = 501", "INSERT INTO t (id) VALUES (5000)");
        });
    with(session -> run(session, "UPDATE t SET note = 'unscanned' WHERE id = 2"));
    with(SavedColumnsTest::check);
    assertThat(segmentFiles()).isEqualTo(files);
  }

  /** As after a crash, or after a Quarry that knows nothing of the files. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET n = 77 WHERE id = 3",
        "INSERT INTO t (id, note) SELECT id + 1000, REPEAT('large', 100) FROM t"
      })
  void ignoresFilesThatMissedAWrite(String write) throws IOException {
    replace(root.resolve("old"), data.resolve("cache"));
    // With no copy to save, the stop leaves the seal as it is.
    MoreFiles.deleteDirectoryContents(data.resolve("cache"), RecursiveDeleteOption.ALLOW_INSECURE);
    with(session -> run(session, "SET quarry_disabled_optimizations = 'ALL'", write));
    replace(data.resolve("cache"), root.resolve("old"));
    with(SavedColumnsTest::check);
  }

  @Test
  void ignoresFilesOfAnotherHistoryOfTheSameLength() throws IOException {
    replace(root.resolve("backup"), data);
    with(session -> run(session, "UPDATE t SET n = 77 WHERE id = 3"));
    replace(root.resolve("other"), data.resolve("cache"));
    replace(data, root.resolve("backup"));
    with(session -> run(session, "UPDATE t SET n = 77 WHERE id = 4"));
    replace(data.resolve("cache"), root.resolve("other"));
    with(SavedColumnsTest::check);
  }

  @Test
  void rebuildsDamagedSegments() throws IOException {
    List<Path> files = segmentFiles();
    byte[] bytes = Files.readAllBytes(files.get(0));
    Files.write(files.get(1), Arrays.copyOf(bytes, bytes.length));
    Files.write(files.get(2), new byte[10]);
    Files.delete(files.get(3));
    bytes[50] ^= 1;
    Files.write(files.get(0), bytes);
    with(
        session -> {
          check(session);
          check(session);
        });
    assertThat(segmentFiles())
        .hasSize(10)
        .containsAll(files.subList(4, 10))
        .doesNotContainAnyElementsOf(files.subList(0, 4));
  }

  @Test
  void startsAnewAfterADamagedList() throws IOException {
    List<Path> files = segmentFiles();
    Path list = data.resolve("cache/segments");
    byte[] bytes = Files.readAllBytes(list);
    bytes[bytes.length / 2] ^= 1;
    Files.write(list, bytes);
    with(SavedColumnsTest::check);
    assertThat(segmentFiles()).hasSize(10).doesNotContainAnyElementsOf(files);
  }

  @Test
  void followsAChangeOfColumnsAndADrop() throws IOException {
    with(session -> run(session, "ALTER TABLE t DROP kind, ADD more INT DEFAULT 4"));
    with(SavedColumnsTest::check);
    assertThat(segmentFiles()).hasSize(10);
    with(session -> run(session, "DROP TABLE t"));
    assertThat(segmentFiles()).isEmpty();
  }

  @Test
  void readsFromFilesWhatDoesNotFitInMemory() throws IOException {
    MoreFiles.deleteDirectoryContents(data.resolve("cache"), RecursiveDeleteOption.ALLOW_INSECURE);
    copyBytes = 40 << 10;
    with(
        session -> {
          for (int round = 1; round < 5; round++) {
            check(session);
            run(session, "UPDATE t SET n = n + 1 WHERE id % 50 = " + round);
          }
          check(session);
        });
    assertThat(segmentFiles()).hasSize(10);
  }
}
