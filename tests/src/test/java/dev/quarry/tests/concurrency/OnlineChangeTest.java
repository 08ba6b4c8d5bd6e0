package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Index builds and rewrites while other connections write. */
class OnlineChangeTest {
  private static final int ROWS = 60_000;
  private static final int DUPLICATE_ENTRY = 1062;
  private static final int DEADLOCK = 1213;
  private static final int INTERRUPTED = 1317;

  private TestServer server;
  private Connection connection;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @BeforeEach
  void start(@TempDir Path directory) throws IOException, SQLException {
    server = new TestServer(directory, TestServer.DEFAULTS);
    connection = server.connect("allowLoadLocalInfile=true");
    Sql.useFreshDatabase(connection, "online");
    Sql.run(
        connection, "CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, u INT, s VARCHAR(200))");
    Sql.load(
        connection,
        "t",
        IntStream.rangeClosed(1, ROWS).mapToObj(id -> id + "\t" + id + "\ts" + id));
  }

  @AfterEach
  void stop() throws SQLException {
    threads.shutdownNow();
    connection.close();
    server.close();
  }

  /** Writers swap unique values, move rows and replace them, and always keep the count and sum. */
  @Test
  void everyCommitDuringAChangeIsInItsResult() throws Exception {
    List<String> changes =
        List.of(
            "ADD UNIQUE by_u (u), ADD INDEX by_s (s(3), u DESC)",
            "MODIFY u BIGINT NOT NULL, ADD twice BIGINT AS (u * 2) STORED, ADD INDEX (twice)",
            "DROP PRIMARY KEY, ADD PRIMARY KEY (u), ADD UNIQUE by_id (id)",
            "CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin, ADD CHECK (u > 0)",
            "ADD token CHAR(36) DEFAULT (UUID()), ADD UNIQUE (token)");
    AtomicBoolean done = new AtomicBoolean();
    AtomicLong marks = new AtomicLong();
    Clients.run(
        server,
        "online",
        4,
        (client, own, random) -> {
          if (client > 0) {
            while (!done.get()) {
              int low = random.nextInt(1, ROWS / 2);
              int high = random.nextInt(ROWS / 2, ROWS);
              marks.addAndGet(Clients.commit(own, () -> swap(own, low, high)) ? 1 : 0);
            }
            return;
          }
          try {
            for (String change : changes) {
              Sql.run(own, "ALTER TABLE t " + change);
              assertIntact(own);
            }
          } finally {
            done.set(true);
          }
        });
    assertIntact(connection);
    assertThat(
            Sql.query(
                connection,
                "SELECT COUNT(*), SUM(u), SUM(twice), SUM(LENGTH(s) - LENGTH(REPLACE(s, '+', ''))) FROM t"))
        .containsExactly(
            ROWS + "|" + ROWS * (ROWS + 1L) / 2 + "|" + ROWS * (ROWS + 1L) + "|" + marks);
  }

  private static void swap(Connection own, int low, int high) throws SQLException {
    String[] first = rowToChange(own, low);
    String[] second = rowToChange(own, high);
    Sql.update(own, "DELETE FROM t WHERE id = ?", low);
    Sql.update(own, "UPDATE t SET u = ? WHERE id = ?", first[0], high);
    Sql.update(own, "INSERT INTO t (id, u, s) VALUES (?, ?, ?)", low, second[0], first[1] + "+");
  }

  private static String[] rowToChange(Connection own, int id) throws SQLException {
    return Sql.query(own, "SELECT u, s FROM t WHERE id = " + id + " FOR UPDATE")
        .get(0)
        .split("\\|", -1);
  }

  private static void assertIntact(Connection own) throws SQLException {
    assertThat(Sql.query(own, "CHECK TABLE t")).containsExactly("online.t|check|status|OK");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ADD UNIQUE (u)                | UPDATE t SET u = 7 WHERE id = 9               | 1062
          ADD UNIQUE (u), FORCE         | INSERT INTO t (u) VALUES (7)                  | 1062
          MODIFY u INT NOT NULL         | INSERT INTO t (u) VALUES (NULL)               | 1138
          MODIFY s VARCHAR(9)           | UPDATE t SET s = '0123456789' WHERE id = 9    | 1265
          ADD CHECK (u > 0)             | UPDATE t SET u = 0 WHERE id = 9               | 3819
          ADD UNIQUE (u)                | UPDATE t SET u = id % 59999, s = REPEAT('x', 200) | 1062
          """)
  void aRowWrittenDuringTheBuildCanFailIt(String change, String write, int error) throws Exception {
    List<String> definition = Sql.query(connection, "SHOW FULL COLUMNS FROM t");
    try (Connection altering = use();
        Connection writing = use()) {
      Future<Integer> failure = holdBeforeItsEnd(altering, change, writing);
      Sql.run(writing, write, "COMMIT");
      assertThat(failure.get()).isEqualTo(error);
    }
    assertThat(Sql.query(connection, "SHOW FULL COLUMNS FROM t")).isEqualTo(definition);
    assertIntact(connection);
  }

  @Test
  void aLargeTransactionDuringTheBuildIsInTheIndex() throws Exception {
    try (Connection altering = use();
        Connection writing = use()) {
      Future<Integer> outcome = holdBeforeItsEnd(altering, "ADD UNIQUE (u)", writing);
      Sql.run(
          writing,
          "UPDATE t SET u = -u, s = REPEAT('x', 200)",
          "DELETE FROM t WHERE id > 50000",
          "COMMIT");
      assertThat(outcome.get()).isZero();
    }
    assertIntact(connection);
    assertThat(Sql.errorOf(() -> Sql.run(connection, "INSERT INTO t (u) VALUES (-5)")))
        .isEqualTo(DUPLICATE_ENTRY);
  }

  @Test
  void idsDrawnDuringARewriteAreNotDrawnAgain() throws Exception {
    try (Connection altering = use();
        Connection writing = use()) {
      Future<Integer> outcome = holdBeforeItsEnd(altering, "FORCE", writing);
      Sql.run(writing, "INSERT INTO t (u) VALUES (0)", "DELETE FROM t WHERE id > 60000", "COMMIT");
      assertThat(outcome.get()).isZero();
      long drawn = Long.parseLong(Sql.query(writing, "SELECT LAST_INSERT_ID()").get(0));
      Sql.run(writing, "INSERT INTO t (u) VALUES (0)");
      assertThat(Sql.query(writing, "SELECT LAST_INSERT_ID()")).containsExactly("" + (drawn + 1));
    }
  }

  @Test
  void aKilledBuildLeavesTheTableAsItWas() throws Exception {
    try (Connection altering = use();
        Connection reading = use()) {
      String id = Sql.query(altering, "SELECT CONNECTION_ID()").get(0);
      Future<Integer> outcome = holdBeforeItsEnd(altering, "ADD INDEX (u)", reading);
      Sql.run(connection, "KILL QUERY " + id);
      assertThat(outcome.get()).isEqualTo(INTERRUPTED);
    }
    assertThat(Sql.query(connection, "SHOW INDEX FROM t")).hasSize(1);
  }

  @Test
  void aReaderThatTurnsWriterGivesWayToABuildThatAdmitsOnlyReads() throws Exception {
    try (Connection altering = use();
        Connection reading = use()) {
      Future<Integer> outcome =
          holdBeforeItsEnd(altering, "ADD token CHAR(36) DEFAULT (UUID())", reading);
      assertThat(Sql.errorOf(() -> Sql.run(reading, "DELETE FROM t WHERE id = 1")))
          .isEqualTo(DEADLOCK);
      assertThat(outcome.get()).isZero();
    }
  }

  @Test
  void aStatementThatReadsTheTableAndThenClaimsItGivesWayToTheBuild() throws Exception {
    try (Connection altering = use();
        Connection copying = use()) {
      Sql.run(connection, "BEGIN", "SELECT 1 FROM t LIMIT 1");
      Future<Integer> build = threads.submit(() -> errorOf(altering, "ALTER TABLE t FORCE"));
      awaitWaiting(1);
      Future<Integer> copy =
          threads.submit(
              () ->
                  errorOf(
                      copying,
                      "CREATE TABLE child (FOREIGN KEY (id) REFERENCES t (id)) SELECT id FROM t"));
      awaitWaiting(2);
      Sql.run(connection, "COMMIT");
      assertThat(copy.get()).isEqualTo(DEADLOCK);
      assertThat(build.get()).isZero();
    }
  }

  @Test
  void holdersOfTheTwoEndsOfAForeignKeyDoNotWaitForEachOtherForever() throws Exception {
    try (Connection ofChild = use();
        Connection ofParent = use()) {
      Sql.run(
          ofChild,
          "CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES t (id))",
          "LOCK TABLES child WRITE");
      Sql.run(ofParent, "LOCK TABLES t WRITE");
      Future<Integer> insert =
          threads.submit(() -> errorOf(ofChild, "INSERT INTO child VALUES (1)"));
      awaitWaiting(1);
      assertThat(errorOf(ofParent, "DELETE FROM t WHERE id = 2")).isEqualTo(DEADLOCK);
      Sql.run(ofParent, "UNLOCK TABLES");
      assertThat(insert.get()).isZero();
    }
  }

  private Connection use() throws SQLException {
    Connection another = server.connect();
    Sql.run(another, "USE online");
    return another;
  }

  /**
   * Starts a change, and has a transaction read the table during its build, which so cannot end. It
   * gets in by queueing behind the change while a third holds both up.
   *
   * @return the change's error number, or 0
   */
  private Future<Integer> holdBeforeItsEnd(Connection altering, String change, Connection other)
      throws Exception {
    Sql.run(connection, "BEGIN", "SELECT 1 FROM t LIMIT 1");
    Future<Integer> outcome = threads.submit(() -> errorOf(altering, "ALTER TABLE t " + change));
    awaitWaiting(1);
    Sql.run(other, "BEGIN");
    Future<Integer> read = threads.submit(() -> errorOf(other, "SELECT 1 FROM t LIMIT 1"));
    awaitWaiting(2);
    Sql.run(connection, "COMMIT");
    assertThat(read.get()).isZero();
    awaitWaiting(1);
    return outcome;
  }

  private static int errorOf(Connection own, String sql) {
    try {
      Sql.run(own, sql);
      return 0;
    } catch (SQLException failure) {
      return failure.getErrorCode();
    }
  }

  private void awaitWaiting(int count) throws SQLException, InterruptedException {
    while (Sql.query(connection, "SELECT * FROM performance_schema.quarry_lock_waits").size()
        != count) {
      Thread.sleep(5);
    }
  }
}
