package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.rocks.Restore;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups that are taken while money moves, and who may take one where. */
class BackupTest {
  private static final int ACCOUNTS = 50;
  private static final int TELLERS = 3;
  private static final int BACKUPS = 3;

  @TempDir Path directory;

  private TestServer serveWithFiles() throws IOException {
    TestServer server = new TestServer(directory.resolve("data"), TestServer.DEFAULTS);
    Path files = Files.createDirectory(directory.resolve("files"));
    server.engine().globals().describe(SystemVariable.SECURE_FILE_PRIV, files + "/");
    return server;
  }

  @Test
  void holdsEveryAcknowledgedTransferAndNoHalfOfOne() throws Exception {
    List<Set<String>> acknowledgedBefore = new ArrayList<>();
    Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    Semaphore transfers = new Semaphore(0);
    AtomicBoolean done = new AtomicBoolean();
    try (TestServer server = serveWithFiles();
        Connection owner = server.connect("allowLoadLocalInfile=true")) {
      Sql.useFreshDatabase(owner, "bank");
      Sql.run(
          owner,
          "CREATE TABLE account (id INT PRIMARY KEY, balance INT NOT NULL, KEY (balance))",
          "CREATE TABLE transfer (id VARCHAR(20) PRIMARY KEY, payer INT, payee INT, amount INT)");
      Sql.load(owner, "account", IntStream.range(0, ACCOUNTS).mapToObj(id -> id + "\t0"));
      Clients.run(
          server,
          "bank",
          TELLERS + 1,
          (client, connection, random) -> {
            try {
              for (int i = 0; client < TELLERS && !done.get(); i++) {
                String id = client + "-" + i;
                if (Clients.commit(connection, () -> transfer(connection, id, random))) {
                  acknowledged.add(id);
                  transfers.release();
                }
              }
              for (int number = 1; client == TELLERS && number <= BACKUPS; number++) {
                transfers.drainPermits();
                transfers.acquireUninterruptibly(100);
                acknowledgedBefore.add(Set.copyOf(acknowledged));
                Sql.run(connection, "BACKUP TO 'nightly'");
              }
            } finally {
              done.set(true);
              transfers.release(1000);
            }
          });
    }
    for (int number = 1; number <= BACKUPS; number++) {
      Path restored = directory.resolve("restored" + number);
      new Restore(directory.resolve("files/nightly"), number).to(restored);
      try (TestServer server = new TestServer(restored, TestServer.DEFAULTS);
          Connection connection = server.connect()) {
        Sql.run(connection, "USE bank");
        assertThat(new HashSet<>(Sql.query(connection, "SELECT id FROM transfer")))
            .containsAll(acknowledgedBefore.get(number - 1));
        assertThat(
                Sql.query(
                    connection,
                    "SELECT COUNT(*) FROM account a WHERE balance = (SELECT SUM(amount * ((payee = a.id) - (payer = a.id))) FROM transfer)"))
            .containsExactly(Integer.toString(ACCOUNTS));
        assertThat(Sql.query(connection, "CHECK TABLE account, transfer"))
            .hasSize(2)
            .allMatch(row -> row.endsWith("|OK"));
      }
    }
  }

  private static void transfer(Connection connection, String id, RandomGenerator random)
      throws SQLException {
    int payer = random.nextInt(ACCOUNTS);
    int payee = random.nextInt(ACCOUNTS);
    int amount = random.nextInt(1, 50);
    String change = "UPDATE account SET balance = balance + ? WHERE id = ?";
    Sql.update(connection, change, -amount, payer);
    Sql.update(connection, "INSERT INTO transfer VALUES (?, ?, ?, ?)", id, payer, payee, amount);
    Sql.update(connection, change, amount, payee);
  }

  @Test
  void needsItsPrivilegeAndStaysInsideTheDirectoryForFiles() throws Exception {
    try (TestServer server = serveWithFiles();
        Connection root = server.connect()) {
      Path outside = Files.createDirectory(directory.resolve("outside"));
      Files.createSymbolicLink(directory.resolve("files/link"), outside);
      for (String place : List.of("../outside", outside.toString(), "link", "link/new/deeper")) {
        assertThat(Sql.errorOf(() -> Sql.run(root, "BACKUP TO '" + place + "'"))).isEqualTo(1290);
      }
      assertThat(outside).isEmptyDirectory();

      Sql.run(root, "CREATE USER keeper", "GRANT FILE, SELECT ON *.* TO keeper");
      try (Connection keeper = server.connect("user=keeper")) {
        assertThat(Sql.errorOf(() -> Sql.run(keeper, "BACKUP TO 'b'"))).isEqualTo(1227);
        Sql.run(root, "REVOKE FILE ON *.* FROM keeper", "GRANT BACKUP_ADMIN ON *.* TO keeper");
        try (Statement backup = keeper.createStatement()) {
          backup.execute("BACKUP TO 'b'");
          assertThat(Sql.rows(backup.getResultSet())).singleElement().asString().startsWith("1|");
        }
      }

      server.engine().globals().describe(SystemVariable.SECURE_FILE_PRIV, "NULL");
      assertThat(Sql.errorOf(() -> Sql.run(root, "BACKUP TO 'b'"))).isEqualTo(1290);
    }
  }
}
