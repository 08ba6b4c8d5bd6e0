package dev.quarry.tests.driver;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the SQL files cannot show of partitions: which are read, and that no row is lost. */
class PartitionTest {
  private static final int NO_PARTITION_FOR_VALUE = 1526;

  @TempDir Path directory;
  private TestServer server;
  private Connection connection;

  private void start() throws IOException, SQLException {
    server = new TestServer(directory, TestServer.DEFAULTS);
    connection = server.connect("useServerPrepStmts=true");
    Sql.run(connection, "CREATE DATABASE IF NOT EXISTS parts");
    Sql.run(connection, "USE parts");
  }

  @BeforeEach
  void create() throws IOException, SQLException {
    start();
    Sql.run(
        connection,
        "CREATE TABLE t (n INT, v INT, KEY (v)) PARTITION BY LIST (n % 10) (PARTITION low VALUES IN (0, 1), PARTITION high VALUES IN (8, 9))");
    Sql.run(connection, "INSERT INTO t VALUES (8, 1), (10, 2), (19, 3), (1, 4)");
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      RANGE (n) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20))       | n <= 9                          | a
      RANGE (n) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20))       | n > 9 OR n IS NULL              | all
      RANGE (n) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20))       | n > 19.5                        | none
      RANGE (YEAR(d)) (PARTITION a VALUES LESS THAN (2024), PARTITION b VALUES LESS THAN (2025)) | d >= '2024-01-01'           | b
      LIST (TO_DAYS(d) - 739251) (PARTITION a VALUES IN (0), PARTITION b VALUES IN (1))      | d = '2024-01-02'                | b
      LIST COLUMNS (s, n) (PARTITION a VALUES IN (('x', 1)), PARTITION b VALUES IN (('y', 1))) | s = 'Y'                       | b
      HASH (n) PARTITIONS 8                                                                  | n IN (1, 10, 17)                | p1, p2
      HASH (n) PARTITIONS 8                                                                  | n > 1                           | all
      HASH (n) PARTITIONS 8                                                                  | n = YEAR(NOW())                 | all, pruned at run time
      """)
  void explainNamesThePartitionsThatAreRead(String scheme, String condition, String read)
      throws SQLException {
    Sql.run(connection, "CREATE TABLE p (n INT, d DATE, s CHAR(1)) PARTITION BY " + scheme);
    assertThat(Sql.query(connection, "EXPLAIN SELECT * FROM p WHERE " + condition).toString())
        .contains("partitions: [" + read + "]");
  }

  @Test
  void aCachedPlanPrunesForEachValue() throws SQLException {
    Sql.run(connection, "CREATE TABLE p (n INT PRIMARY KEY) PARTITION BY HASH (n) PARTITIONS 4");
    Sql.run(connection, "INSERT INTO p SELECT n FROM t");
    for (int n : List.of(8, 10, 19, 1, 8, 19)) {
      assertThat(Sql.query(connection, "SELECT n FROM p WHERE n = " + n))
          .containsExactly(Integer.toString(n));
    }
  }

  /** MySQL deletes such rows without a word. */
  @Test
  void reorganizingFailsIfARowWouldHaveNoPartition() throws SQLException {
    assertThat(
            Sql.errorOf(
                () ->
                    Sql.run(
                        connection,
                        "ALTER TABLE t REORGANIZE PARTITION high INTO (PARTITION eight VALUES IN (8))")))
        .isEqualTo(NO_PARTITION_FOR_VALUE);
    assertThat(Sql.query(connection, "SELECT n FROM t PARTITION (high)"))
        .containsExactly("8", "19");
  }

  @Test
  void definitionAndRowIdsSurviveARestart() throws IOException, SQLException {
    List<String> definition = Sql.query(connection, "SHOW CREATE TABLE t");
    stop();
    start();
    Sql.run(connection, "INSERT INTO t VALUES (0, 5), (9, 6)");
    assertThat(Sql.query(connection, "SHOW CREATE TABLE t")).isEqualTo(definition);
    assertThat(Sql.query(connection, "SELECT n FROM t WHERE v > 0 ORDER BY v"))
        .containsExactly("8", "10", "19", "1", "0", "9");
  }

  /** As after a kill between the two steps of a large commit. */
  @Test
  void aStartDeletesWhatALostPartitionHasLeft() throws IOException, SQLException {
    stop();
    byte[] key;
    byte[] value;
    try (Store store = openStore();
        Catalog catalog = Catalog.open(store);
        Snapshot snapshot = store.snapshot();
        Cursor rows = snapshot.openCursor()) {
      Table table = (Table) requireNonNull(catalog.schema().relation("parts", "t"));
      rows.seek(
          KeyCodec.range(
              table.clusteredKey(), requireNonNull(table.partitioning()).partitions().get(1)),
          false);
      assertThat(rows.next()).isTrue();
      key = rows.key().toArray();
      value = rows.value().toArray();
    }
    start();
    Sql.run(connection, "ALTER TABLE t DROP PARTITION high");
    stop();
    try (Store store = openStore()) {
      Transaction leftover = store.newTransaction();
      leftover.put(key, key.length, value, value.length);
      leftover.commitAndWait();
    }
    start();
    Sql.run(connection, "ALTER TABLE t REMOVE PARTITIONING");
    assertThat(Sql.query(connection, "SELECT n FROM t")).containsExactlyInAnyOrder("10", "1");
  }

  private Store openStore() {
    return RocksStore.open(directory, StoreLimits.forHeap(128 << 20));
  }
}
