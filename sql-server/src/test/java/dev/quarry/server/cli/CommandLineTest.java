package dev.quarry.server.cli;

import static dev.quarry.server.cli.Outcome.assertFailsWithOneLine;
import static dev.quarry.server.cli.Outcome.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Credential;
import dev.quarry.embedded.LocalDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  @TempDir Path directory;

  @Test
  void drawsTablesAndStopsAtTheFirstError() {
    Outcome outcome =
        run(
            "sql",
            "-e",
            "SELECT 1.50 AS price, 'é' AS what;\n-- next\nSELECT * FROM nothing;\nSELECT 2");
    assertThat(outcome.out())
        .containsExactly(
            "+-------+------+",
            "| price | what |",
            "+-------+------+",
            "|  1.50 | é    |",
            "+-------+------+");
    assertFailsWithOneLine(
        outcome, "ERROR 1146 (42S02) at line 3: Table 'quarry.nothing' doesn't exist");
  }

  @Test
  void readsAFileAsWindowsSavesIt() throws IOException {
    String clean = "SELECT LENGTH('a\nb') AS n;\n-- the end\n";
    Path saved =
        Files.writeString(directory.resolve("saved.sql"), "\uFEFF" + clean.replace("\n", "\r\n"));
    Outcome outcome = run("sql", saved.toString());
    assertThat(outcome).isEqualTo(run("sql", "-e", clean));
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).contains("| 3 |");
    assertThat(run("sql", "-e", "/* nothing */ -- at all").status()).isZero();
  }

  @Test
  void namesWhatIsWrongWithAFile() throws IOException {
    String saved =
        Files.writeString(directory.resolve("wide.sql"), "SELECT 1", StandardCharsets.UTF_16)
            .toString();
    assertFailsWithOneLine(run("sql", saved), "UTF-16");
    assertFailsWithOneLine(
        run("serve", "--data-dir", saved), "cannot be used: a file is in the way");
  }

  @Test
  void readsTheUsersFilesAndPrintsOtherFormats() throws IOException {
    Path file = Files.writeString(directory.resolve("t.csv"), "n;what\n1,50;=é\n");
    String script = "DO 1; SELECT * FROM FILE('" + file + "')";
    assertThat(run("sql", "--format", "csv", "-e", script).out())
        .containsExactly("n,what", "1.50,'=é");
    assertThat(run("sql", "--format", "tsv", "-e", script).out())
        .containsExactly("n\twhat", "1.50\t'=é");
    assertThat(run("sql", "--format", "jsonl", "-e", script).out())
        .containsExactly("{\"n\":1.50,\"what\":\"=é\"}");
  }

  @Test
  void runsTheTour() {
    Outcome outcome = run("sql", "../examples/tour.sql");
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("| Lisbon |     3 |  281.70 |");
  }

  @Test
  void keepsDataInADirectory() {
    String data = directory.toString();
    run(
        "sql",
        "--data-dir",
        data,
        "-e",
        "CREATE DATABASE d; CREATE TABLE d.t (a INT); INSERT INTO d.t VALUES (1234)");
    assertThat(run("sql", "--data-dir", data, "-e", "SELECT a FROM d.t").out())
        .contains("| 1234 |");
  }

  @Test
  void explainsWhyItCannotStart() throws IOException {
    String data = directory.toString();
    assertFailsWithOneLine(run("sql", directory.resolve("missing.sql").toString()), "no such file");
    assertFailsWithOneLine(
        run("serve", "--data-dir", data, "--insecure", "--bind", "0.0.0.0"), "loopback");
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      assertFailsWithOneLine(
          run("serve", "--data-dir", data, "--port", port), "cannot listen on 127.0.0.1:" + port);
    }
    LocalDatabase open = LocalDatabase.open(directory);
    try {
      assertFailsWithOneLine(run("serve", "--data-dir", data), "in use");
    } finally {
      open.close();
    }
  }

  @Test
  void explainsWhyItCannotJoinACluster() throws IOException {
    String data = directory.resolve("node").toString();
    assertFailsWithOneLine(run("serve", "--data-dir", data, "--store", "here"), "must be a URL");
    assertFailsWithOneLine(
        run("serve", "--data-dir", data, "--store", "other://x"), "no plug-in for other://");
    Path file =
        Files.writeString(directory.resolve("my.cnf"), "[mysqld]\nstore=hbase://127.0.0.1:1/q\n");
    assertFailsWithOneLine(
        run("serve", "--data-dir", data, "--config", file.toString()), "no plug-in for hbase://");
    assertThat(Path.of(data)).doesNotExist();
  }

  @Test
  void keepsTheCaseOfNamesThatADirectoryWasMadeWith() {
    String data = directory.toString();
    LocalDatabase.open(directory, 1).close();
    assertFailsWithOneLine(
        run("serve", "--data-dir", data, "--lower-case-table-names", "0"),
        "made with lower_case_table_names=1");
    assertFailsWithOneLine(
        run("serve", "--data-dir", data, "--lower-case-table-names", "2"), "0 or 1");
  }

  @Test
  void keepsRootsFirstPasswordInAPrivateFile() throws IOException {
    try (LocalDatabase database = LocalDatabase.open(directory)) {
      Path file = RootPassword.establish(database.engine().accounts(), directory);
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .isEqualTo("rw-------");
      }
    }
    try (LocalDatabase database = LocalDatabase.open(directory)) {
      AccountStore accounts = database.engine().accounts();
      String password =
          Files.readAllLines(RootPassword.establish(accounts, directory))
              .get(2)
              .replace("password=", "");
      Credential root = accounts.current().get(AccountName.ROOT).credential();
      assertThat(root.digest()).isNotNull();
      assertThat(root.matches(password)).isTrue();
      assertThat(root.matches("")).isFalse();
    }
  }
}
