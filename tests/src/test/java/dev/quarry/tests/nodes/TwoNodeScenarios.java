package dev.quarry.tests.nodes;

import static dev.quarry.tests.Sql.errorOf;
import static dev.quarry.tests.Sql.query;
import static dev.quarry.tests.Sql.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What clients may expect of any two nodes of one cluster, which let root in with no password. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class TwoNodeScenarios {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Connection> opened = new CopyOnWriteArrayList<>();

  /** On nodes 0 and 1, in the database {@code nodes}, which is empty at first. */
  protected Connection a;

  protected Connection b;

  /** The JDBC URL of node 0 or 1, without a user or a database. */
  protected abstract String url(int node);

  @BeforeEach
  void connectToBoth() throws SQLException {
    a = connect(0, "root");
    Sql.useFreshDatabase(a, "nodes");
    b = connect(1);
  }

  @AfterEach
  void disconnect() throws SQLException {
    threads.shutdownNow();
    for (Connection connection : opened) {
      connection.abort(Runnable::run);
    }
  }

  private Connection connect(int node, String user) throws SQLException {
    Connection connection = DriverManager.getConnection(url(node), user, "");
    opened.add(connection);
    return connection;
  }

  protected final Connection connect(int node) throws SQLException {
    Connection connection = connect(node, "root");
    run(connection, "USE nodes");
    return connection;
  }

  protected static String value(Connection connection, String sql) throws SQLException {
    return String.join(",", query(connection, sql));
  }

  protected static void eventually(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  /** Gives 0, or the number of the error. */
  protected final Future<Integer> start(Connection connection, String sql) {
    return threads.submit(() -> outcome(connection, sql));
  }

  private static int outcome(Connection connection, String sql) {
    try {
      run(connection, sql);
      return 0;
    } catch (SQLException e) {
      return e.getErrorCode();
    }
  }

  /** Starts a statement, and returns once its node shows that it is waiting for a lock. */
  protected final Future<Integer> startWaiting(int node, Connection connection, String sql)
      throws Exception {
    String state =
        "SELECT STATE FROM information_schema.PROCESSLIST WHERE ID = "
            + value(connection, "SELECT CONNECTION_ID()");
    Connection watcher = connect(node);
    Future<Integer> result = start(connection, sql);
    eventually(() -> result.isDone() || value(watcher, state).contains("lock"));
    assertFalse(result.isDone(), sql);
    return result;
  }

  protected static void fill(Connection connection, int rows) throws SQLException {
    run(
        connection,
        "CREATE TABLE t (id INT PRIMARY KEY, v INT)",
        IntStream.range(0, rows)
            .mapToObj(i -> "(" + i + ", " + i + ")")
            .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", "")));
  }

  protected static void assertSound(Connection connection) throws SQLException {
    assertEquals("nodes.t|check|status|OK", value(connection, "CHECK TABLE t"));
  }

  @Test
  void schemaChangesHoldAtOnce() throws SQLException {
    fill(a, 2);
    for (int i = 0; i < 3; i++) {
      assertEquals("1|1", value(b, "SELECT * FROM t WHERE id = 1"));
    }
    run(a, "ALTER TABLE t ADD w INT DEFAULT 7");
    assertEquals("1|1|7", value(b, "SELECT * FROM t WHERE id = 1"));
    run(b, "RENAME TABLE t TO u", "CREATE VIEW t AS SELECT MAX(id) FROM u");
    assertEquals("1", value(a, "SELECT * FROM t"));
    run(a, "TRUNCATE u");
    assertEquals("NULL", value(b, "SELECT * FROM t"));
    run(b, "ALTER DATABASE nodes COLLATE utf8mb4_bin");
    assertTrue(value(a, "SHOW CREATE DATABASE nodes").contains("utf8mb4_bin"));
    assertEquals("t,u", value(a, "SHOW TABLES"));
    run(b, "DROP DATABASE nodes");
    assertEquals(1049, errorOf(() -> run(a, "USE nodes")));
  }

  @Test
  void programsHoldAtOnce() throws SQLException {
    fill(a, 1);
    run(a, "CREATE FUNCTION Twice(n INT) RETURNS INT DETERMINISTIC RETURN 2 * n");
    run(b, "INSERT INTO t VALUES (1, twice(1))");
    run(a, "CREATE TRIGGER more BEFORE INSERT ON t FOR EACH ROW SET NEW.v = NEW.v + 100");
    run(b, "INSERT INTO t VALUES (2, twice(2))");
    run(a, "DROP TRIGGER more", "DROP FUNCTION twice");
    run(b, "INSERT INTO t VALUES (3, 6)");
    assertEquals("0,2,104,6", value(a, "SELECT v FROM t ORDER BY id"));
    assertEquals(1305, errorOf(() -> run(b, "SELECT twice(1)")));
  }

  @Test
  void repeatedScansSeeTheOtherNodesCommits() throws SQLException {
    fill(a, 20);
    for (int round = 0; round < 3; round++) {
      for (int i = 0; i < 5; i++) {
        assertEquals(String.valueOf(190 + 20 * round), value(b, "SELECT SUM(v) FROM t"));
      }
      run(a, "UPDATE t SET v = v + 1");
    }
  }

  @Test
  void schemaChangeWaitsForATransactionElsewhere() throws Exception {
    fill(a, 1);
    run(b, "BEGIN", "SELECT * FROM t");
    run(a, "SET lock_wait_timeout = 1");
    assertEquals(1205, errorOf(() -> run(a, "DROP TABLE t")));
    run(a, "SET lock_wait_timeout = DEFAULT");
    String id = value(a, "SELECT CONNECTION_ID()");
    Future<Integer> killed = startWaiting(0, a, "DROP TABLE t");
    run(connect(0), "KILL QUERY " + id);
    assertEquals(1317, killed.get());
    Future<Integer> alter = startWaiting(0, a, "ALTER TABLE t ADD w INT");
    run(b, "INSERT INTO t VALUES (1, 1)", "COMMIT");
    assertEquals(0, alter.get());
    assertEquals("0|0|NULL,1|1|NULL", value(b, "SELECT * FROM t"));
  }

  @Test
  void olderSnapshotCannotReadNewStorage() throws SQLException {
    fill(a, 3);
    run(a, "CREATE TABLE other (id INT PRIMARY KEY)", "CREATE TABLE renamed SELECT * FROM t");
    run(b, "BEGIN", "SELECT * FROM other");
    run(a, "ALTER TABLE t FORCE", "RENAME TABLE renamed TO kept");
    assertEquals(1412, errorOf(() -> run(b, "SELECT * FROM t")));
    assertEquals("3", value(b, "SELECT COUNT(*) FROM kept"));
  }

  @Test
  void racingSchemaChangesTakeTurns() throws Exception {
    for (int round = 0; round < 3; round++) {
      String create = "CREATE TABLE r" + round + " (id INT)";
      Future<Integer> first = start(a, create);
      Future<Integer> second = start(b, create);
      assertEquals(1050, first.get() + second.get());
      first = start(a, "ALTER TABLE r" + round + " ADD x INT");
      second = start(b, "ALTER TABLE r" + round + " ADD y INT");
      assertEquals(0, first.get() + second.get());
      String show = "SHOW CREATE TABLE r" + round;
      assertEquals(value(a, show), value(b, show));
      run(a, "SELECT id, x, y FROM r" + round);
    }
  }

  @Test
  void indexesAreBuiltWhileTheOtherNodeWrites() throws Exception {
    fill(a, 2_000);
    AtomicBoolean building = new AtomicBoolean(true);
    AtomicInteger writes = new AtomicInteger();
    Future<?> writer =
        threads.submit(
            () -> {
              Random random = new Random(1);
              while (building.get()) {
                int id = random.nextInt(2_500);
                run(
                    b,
                    random.nextInt(3) == 0
                        ? "DELETE FROM t WHERE id = " + id
                        : "REPLACE INTO t VALUES (" + id + ", " + random.nextInt(1_000) + ")");
                writes.incrementAndGet();
              }
              return null;
            });
    for (String change : List.of("ADD INDEX (v)", "MODIFY v BIGINT", "ADD UNIQUE (v, id)")) {
      int before = writes.get();
      eventually(() -> writer.isDone() || writes.get() > before + 5);
      run(a, "ALTER TABLE t " + change);
    }
    building.set(false);
    writer.get();
    assertSound(a);
    assertSound(b);
  }

  @Test
  void lockedTablesAreLockedEverywhere() throws Exception {
    fill(a, 1);
    run(a, "LOCK TABLES t READ");
    assertEquals("0|0", value(b, "SELECT * FROM t"));
    Future<Integer> insert = startWaiting(1, b, "INSERT INTO t VALUES (1, 1)");
    run(a, "UNLOCK TABLES");
    assertEquals(0, insert.get());
    run(a, "LOCK TABLES t WRITE", "ALTER TABLE t ADD INDEX (v)", "ALTER TABLE t RENAME u");
    Future<Integer> read = startWaiting(1, b, "SELECT * FROM u");
    a.close();
    assertEquals(0, read.get());
  }

  @Test
  void deadlockWithALockElsewhereIsBroken() throws Exception {
    run(
        a,
        "CREATE TABLE parent (id INT PRIMARY KEY)",
        "CREATE TABLE child (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES parent (id))");
    run(b, "BEGIN", "SELECT * FROM parent");
    run(a, "LOCK TABLES child WRITE");
    Future<Integer> read = startWaiting(1, b, "SELECT * FROM child");
    run(a, "ALTER TABLE child ADD v INT", "UNLOCK TABLES");
    assertEquals(1213, read.get());
  }

  @Test
  void globalReadLockStopsWritersEverywhere() throws Exception {
    fill(a, 1);
    run(a, "FLUSH TABLES WITH READ LOCK");
    assertEquals("0|0", value(b, "SELECT * FROM t"));
    Future<Integer> insert = startWaiting(1, b, "INSERT INTO t VALUES (1, 1)");
    run(a, "UNLOCK TABLES");
    assertEquals(0, insert.get());
  }

  @Test
  void privilegesHoldAtOnce() throws SQLException {
    fill(a, 1);
    run(a, "DROP USER IF EXISTS visitor", "CREATE USER visitor");
    run(b, "GRANT SELECT ON nodes.t TO visitor");
    Connection visitor = connect(1, "visitor");
    assertEquals("0|0", value(visitor, "SELECT * FROM nodes.t"));
    run(a, "REVOKE SELECT ON nodes.t FROM visitor");
    assertEquals(1142, errorOf(() -> run(visitor, "SELECT * FROM nodes.t")));
    run(a, "DROP USER visitor");
    assertEquals(1045, errorOf(() -> connect(1, "visitor")));
  }

  @Test
  void racingGrantsAreAllKept() throws Exception {
    run(a, "DROP USER IF EXISTS collector", "CREATE USER collector");
    for (int round = 0; round < 5; round++) {
      Future<Integer> first = start(a, "GRANT SELECT ON a" + round + ".* TO collector");
      Future<Integer> second = start(b, "GRANT SELECT ON b" + round + ".* TO collector");
      assertEquals(0, first.get() + second.get());
    }
    assertEquals(11, query(a, "SHOW GRANTS FOR collector").size());
    assertEquals(11, query(b, "SHOW GRANTS FOR collector").size());
    run(a, "DROP USER collector");
  }

  @Test
  void onlyPersistedSettingsSpread() throws SQLException {
    run(a, "SET GLOBAL net_read_timeout = 41");
    assertEquals("30", value(b, "SELECT @@GLOBAL.net_read_timeout"));
    run(a, "SET PERSIST_ONLY net_read_timeout = 42");
    assertEquals("30", value(b, "SELECT @@GLOBAL.net_read_timeout"));
    run(a, "SET PERSIST net_read_timeout = 43");
    assertEquals("43", value(b, "SELECT @@GLOBAL.net_read_timeout"));
    run(b, "SET PERSIST net_read_timeout = DEFAULT", "RESET PERSIST");
    assertEquals("30", value(a, "SELECT @@GLOBAL.net_read_timeout"));
  }

  @Test
  void nodeThatOnlyReadsGetsStatistics() throws Exception {
    fill(a, 300);
    String rows = "SELECT TABLE_ROWS FROM information_schema.TABLES WHERE TABLE_SCHEMA = 'nodes'";
    eventually(() -> value(b, rows).equals("300"));
    assertEquals("300", value(a, rows));
  }

  @Test
  void idsAscendAcrossNodes() throws SQLException {
    run(a, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY) AUTO_INCREMENT = 5");
    run(b, "INSERT INTO t VALUES ()");
    run(a, "INSERT INTO t VALUES (), ()");
    run(b, "BEGIN", "INSERT INTO t VALUES (20), (30)");
    run(a, "INSERT INTO t VALUES ()");
    run(b, "COMMIT");
    assertTrue(value(b, "SHOW CREATE TABLE t").contains("AUTO_INCREMENT=32"));
    run(b, "ALTER TABLE t FORCE");
    run(a, "INSERT INTO t VALUES ()", "ALTER TABLE t AUTO_INCREMENT = 50");
    run(b, "INSERT INTO t VALUES ()");
    assertEquals("5,6,7,20,30,31,32,50", value(a, "SELECT id FROM t"));
    run(a, "TRUNCATE t");
    run(b, "INSERT INTO t VALUES ()");
    assertEquals("1", value(a, "SELECT id FROM t"));
  }

  @Test
  void racingInsertsGetIdsOfTheirOwn() throws Exception {
    run(a, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)", "CREATE TABLE keyless (v INT)");
    List<Callable<Void>> inserters = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Connection connection = connect(i % 2);
      inserters.add(
          () -> {
            for (int row = 0; row < 20; row++) {
              run(connection, "INSERT INTO t VALUES (), ()", "INSERT INTO keyless VALUES (1)");
            }
            return null;
          });
    }
    for (Future<Void> inserter : threads.invokeAll(inserters)) {
      inserter.get();
    }
    assertEquals("240|240", value(b, "SELECT COUNT(*), MAX(id) FROM t"));
    run(a, "ALTER TABLE keyless FORCE", "INSERT INTO keyless VALUES (1)");
    run(b, "INSERT INTO keyless VALUES (1)");
    assertEquals("122", value(a, "SELECT COUNT(*) FROM keyless"));
  }

  @Test
  void namedLocksAreHeldEverywhere() throws Exception {
    String holder = value(a, "SELECT CONNECTION_ID()");
    assertNotEquals(holder, value(b, "SELECT CONNECTION_ID()"));
    assertEquals("1|1", value(a, "SELECT GET_LOCK('door', 60), GET_LOCK('door', 0)"));
    assertEquals(
        "0|0|0|" + holder,
        value(
            b,
            "SELECT GET_LOCK('door', 0), RELEASE_LOCK('door'), IS_FREE_LOCK('door'),"
                + " IS_USED_LOCK('door')"));
    Future<Integer> waiting = startWaiting(1, b, "SET @got = GET_LOCK('door', 60)");
    assertEquals("1|" + holder, value(a, "SELECT RELEASE_LOCK('door'), IS_USED_LOCK('door')"));
    a.close();
    assertEquals(0, waiting.get());
    assertEquals("1|1", value(b, "SELECT @got, RELEASE_ALL_LOCKS()"));
  }

  @Test
  void aCycleOfNamedLocksIsRefused() throws Exception {
    run(a, "DO GET_LOCK('front', 0)");
    run(b, "DO GET_LOCK('back', 0)");
    Future<Integer> waiting = startWaiting(1, b, "DO GET_LOCK('front', 60)");
    assertEquals(3058, start(a, "DO GET_LOCK('back', 60)").get());
    run(a, "DO RELEASE_ALL_LOCKS()");
    assertEquals(0, waiting.get());
    assertEquals("2", value(b, "SELECT RELEASE_ALL_LOCKS()"));
  }

  @Test
  void eachRunOfAnEventHappensOnce() throws Exception {
    run(
        a,
        "CREATE TABLE runs (name TEXT)",
        "CREATE EVENT once ON SCHEDULE AT NOW() + INTERVAL 2 SECOND"
            + " DO INSERT INTO runs VALUES ('once')",
        "CREATE EVENT thrice ON SCHEDULE EVERY 1 SECOND STARTS NOW() + INTERVAL 2 SECOND"
            + " ENDS NOW() + INTERVAL 4 SECOND DO INSERT INTO runs VALUES ('thrice')");
    eventually(() -> query(b, "SHOW EVENTS").isEmpty());
    assertEquals("1", value(b, "SELECT COUNT(*) FROM runs WHERE name = 'once'"));
    // A busy machine may skip a time.
    assertEquals("1", value(b, "SELECT COUNT(*) BETWEEN 1 AND 3 FROM runs WHERE name = 'thrice'"));
  }

  @Test
  void eventRunsOnANodeThatDidNotCreateIt() throws Exception {
    run(a, "SET GLOBAL event_scheduler = OFF", "CREATE TABLE runs (n INT)");
    try {
      run(a, "CREATE EVENT once ON SCHEDULE AT NOW() + INTERVAL 1 SECOND DO INSERT runs SET n = 1");
      eventually(() -> query(a, "SHOW EVENTS").isEmpty());
      assertEquals("1", value(a, "SELECT * FROM runs"));
    } finally {
      run(a, "SET GLOBAL event_scheduler = ON");
    }
  }

  @Test
  void parentOutlastsAChildThatIsBeingAdded() throws Exception {
    run(
        a,
        "CREATE TABLE parent (id INT PRIMARY KEY, code INT UNIQUE)",
        "CREATE TABLE child (code INT, FOREIGN KEY (code) REFERENCES parent (code))",
        "INSERT INTO parent VALUES (1, 10)",
        "BEGIN",
        "INSERT INTO child VALUES (10)");
    Future<Integer> delete = startWaiting(1, b, "DELETE FROM parent WHERE id = 1");
    run(a, "COMMIT");
    assertEquals(1451, delete.get());
  }

  @Test
  void whatTheStoreLacksIsRefused() throws SQLException {
    for (String sql :
        List.of(
            "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE",
            "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE",
            "SET GLOBAL TRANSACTION ISOLATION LEVEL SERIALIZABLE",
            "SET transaction_isolation = 'serializable'",
            "SET @@transaction_isolation = 'SERIALIZABLE'",
            "SET PERSIST_ONLY transaction_isolation = 'SERIALIZABLE'",
            "BACKUP TO 'anywhere'")) {
      assertEquals(1235, outcome(a, sql), sql);
    }
    assertEquals("REPEATABLE-READ", value(a, "SELECT @@transaction_isolation"));
  }
}
