package dev.quarry.server.cli;

import static dev.quarry.server.cli.Outcome.assertFailsWithOneLine;
import static dev.quarry.server.cli.Outcome.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreTest {
  @TempDir Path directory;
  private Path backups;
  private Path restored;

  @BeforeEach
  void backUpOnce() {
    backups = directory.resolve("backups");
    restored = directory.resolve("restored");
    backUpAfter("CREATE DATABASE d; CREATE TABLE d.t (a INT); INSERT INTO d.t VALUES (1)", "");
  }

  private Outcome sql(Path data, String statements) {
    return run("sql", "--data-dir", data.toString(), "-e", statements);
  }

  private void backUpAfter(String statements, String options) {
    String script = statements + "; BACKUP TO '" + backups + "' " + options;
    assertThat(sql(directory.resolve("data"), script).err()).isEmpty();
  }

  private Outcome restore(String... options) {
    String[] command = {"restore", "--from", backups.toString(), "--data-dir", restored.toString()};
    return run(ObjectArrays.concat(command, options, String.class));
  }

  private List<String> restoredValues() {
    return sql(restored, "SELECT CONCAT('<', GROUP_CONCAT(a ORDER BY a), '>') a FROM d.t").out();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(backups)) {
      return all.filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0).toList();
    }
  }

  private List<Path> tableFiles() throws IOException {
    return files().stream().filter(file -> file.toString().endsWith(".sst")).toList();
  }

  @Test
  void catchesAFlippedByteOrAMissingFileBeforeItWrites() throws IOException {
    assertThat(files()).hasSizeGreaterThan(4);
    for (Path file : files()) {
      byte[] whole = Files.readAllBytes(file);
      String name = backups.relativize(file).toString();
      for (int at : new int[] {0, whole.length / 2, whole.length - 1}) {
        byte[] flipped = whole.clone();
        flipped[at] ^= 1;
        Files.write(file, flipped);
        assertFailsWithOneLine(restore(), name);
      }
      Files.delete(file);
      assertFailsWithOneLine(restore(), "is incomplete: " + name + " is missing");
      Files.write(file, whole);
    }
    assertThat(restored).doesNotExist();
    assertThat(run("restore", "--from", backups.toString(), "--verify-only").out())
        .singleElement()
        .asString()
        .startsWith("Backup 1 of ")
        .endsWith("is whole.");
  }

  @Test
  void sharesFilesBetweenBackups() throws IOException {
    // A compaction may replace the file once.
    backUpAfter("BACKUP TO '" + backups + "'", "");
    assertThat(tableFiles()).hasSizeLessThan(3);
  }

  @Test
  void keepsAsManyBackupsAsAsked() {
    backUpAfter("INSERT INTO d.t VALUES (2)", "");
    backUpAfter("INSERT INTO d.t VALUES (3)", "KEEP 2");
    assertFailsWithOneLine(restore("--backup", "1"), "Backup 1");
    assertThat(backups.resolve("store/private/1")).doesNotExist();
    assertThat(restore("--backup", "2").status()).isZero();
    assertThat(restoredValues()).contains("| <1,2> |");
  }

  @Test
  void neverOverwritesADatabase() {
    assertThat(restore().status()).isZero();
    sql(restored, "INSERT INTO d.t VALUES (9)");
    assertFailsWithOneLine(restore(), "already holds a database");
    assertThat(restoredValues()).contains("| <1,9> |");
    assertFailsWithOneLine(
        sql(restored, "BACKUP TO '" + restored + "'"), "files that are no backup");
  }

  @Test
  void doesNotPassOverABackupThatWasCutShort() throws IOException {
    Files.createDirectory(backups.resolve("store/private/2"));
    assertFailsWithOneLine(restore(), "Backup 2 in " + backups + " is incomplete");
    backUpAfter("INSERT INTO d.t VALUES (2)", "");
    assertThat(restore().status()).isZero();
    assertThat(restoredValues()).contains("| <1,2> |");
  }

  @Test
  void doesNotBuildOnADamagedFile() throws IOException {
    List<String> errors = new ArrayList<>();
    // A compaction may replace the file once.
    for (int attempt = 0; attempt < 2; attempt++) {
      for (Path table : tableFiles()) {
        Files.write(table, new byte[(int) Files.size(table)]);
      }
      errors.addAll(sql(directory.resolve("data"), "BACKUP TO '" + backups + "'").err());
    }
    assertThat(errors)
        .isNotEmpty()
        .allMatch(error -> error.contains(".sst does not match its checksum"));
    assertThat(backups.resolve("store/meta/3")).doesNotExist();
  }

  @Test
  void backsUpADatabaseInMemory() {
    try (LocalDatabase database = LocalDatabase.open(null, 64 << 20, null);
        Session session = database.engine().openSession()) {
      session.execute("CREATE DATABASE d").close();
      session.execute("CREATE TABLE d.t SELECT 7 a").close();
      session.execute("BACKUP TO '" + backups + "'").close();
    }
    assertThat(restore().status()).isZero();
    assertThat(restoredValues()).contains("| <7>  |");
  }
}
