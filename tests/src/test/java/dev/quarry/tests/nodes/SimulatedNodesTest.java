package dev.quarry.tests.nodes;

import static dev.quarry.tests.Sql.errorOf;
import static dev.quarry.tests.Sql.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import com.mysql.cj.jdbc.JdbcConnection;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.tests.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The scenarios on nodes in this process, and those that need a node to fail at a given step. */
class SimulatedNodesTest extends TwoNodeScenarios {
  private final Store store = RocksStore.openInMemory(StoreLimits.forHeap(256 << 20));
  private final MemoryCluster cluster = new MemoryCluster(store);
  private final List<SimulatedNode> nodes = new CopyOnWriteArrayList<>();
  private final SimulatedNode first;

  SimulatedNodesTest() throws IOException {
    first = addNode();
    addNode();
  }

  private SimulatedNode addNode() throws IOException {
    SimulatedNode node = new SimulatedNode(store, cluster);
    nodes.add(node);
    return node;
  }

  @Override
  protected String url(int node) {
    return nodes.get(node).url();
  }

  @AfterEach
  void stop() {
    nodes.forEach(SimulatedNode::close);
    store.close();
    nodes.forEach(node -> assertEquals(Set.of(), node.callsOnEventLoops));
  }

  private int spacesInUse() {
    Set<Integer> spaces = new HashSet<>();
    try (Snapshot snapshot = store.newestSnapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (cursor.seek(new KeyRange(Keys.prefix(1), Keys.prefix(1 << 20)), false);
          cursor.next(); ) {
        spaces.add(Keys.space(cursor.key().data()));
      }
    }
    return spaces.size();
  }

  /** Returns once the first node has loaded a new index. It goes on when the latch is opened. */
  private Future<Integer> startBuild(String sql, CountDownLatch resume) {
    CountDownLatch loaded = new CountDownLatch(1);
    first.after(
        "store",
        () -> {
          loaded.countDown();
          Uninterruptibles.awaitUninterruptibly(resume);
        });
    Future<Integer> build = start(a, sql);
    Uninterruptibles.awaitUninterruptibly(loaded);
    return build;
  }

  private static void loseOutcome() {
    throw new StoreException(StoreException.Reason.OUTCOME_UNKNOWN, "for the test");
  }

  @Test
  void buildCatchesUpWithWritesElsewhere() throws Exception {
    fill(a, 1_000);
    CountDownLatch resume = new CountDownLatch(1);
    Future<Integer> build = startBuild("CREATE UNIQUE INDEX v ON t (v)", resume);
    run(b, "UPDATE t SET v = -v", "BEGIN", "DELETE FROM t WHERE id = 5");
    resume.countDown();
    run(b, "INSERT INTO t VALUES (5000, -5)", "COMMIT");
    assertEquals(0, build.get());
    assertEquals("5000", value(b, "SELECT id FROM t FORCE INDEX (v) WHERE v = -5"));
    assertSound(b);
  }

  @Test
  void writerThatWaitsForABuildWhichWaitsForItGivesWay() throws Exception {
    run(a, "CREATE TABLE t (v INT)", "INSERT INTO t VALUES (1)");
    CountDownLatch resume = new CountDownLatch(1);
    Future<Integer> build = startBuild("ALTER TABLE t ADD id SERIAL", resume);
    run(b, "BEGIN", "SELECT * FROM t");
    Future<Integer> write = startWaiting(1, b, "DELETE FROM t");
    resume.countDown();
    assertEquals(1213, write.get());
    assertEquals(0, build.get());
  }

  @Test
  void nodeThatJoinsDuringABuildLeavesItAloneAndHeedsIt() throws Exception {
    fill(a, 10);
    CountDownLatch resume = new CountDownLatch(1);
    Future<Integer> build = startBuild("CREATE INDEX v ON t (v)", resume);
    addNode();
    Connection c = connect(2);
    run(c, "INSERT INTO t VALUES (10, 10)");
    Future<Integer> alter = startWaiting(2, c, "ALTER TABLE t ADD w INT");
    resume.countDown();
    assertEquals(0, build.get() + alter.get());
    assertEquals("11", value(b, "SELECT COUNT(w IS NULL) FROM t FORCE INDEX (v) WHERE v >= 0"));
    assertSound(c);
  }

  @Test
  void whatALostNodeHeldIsFreed() throws SQLException {
    fill(a, 10);
    run(a, "CREATE TEMPORARY TABLE mine SELECT 1", "DO GET_LOCK('door', 0)");
    run(b, "CREATE TEMPORARY TABLE mine SELECT 2");
    first.after("store", first::expel);
    assertThrows(SQLException.class, () -> run(a, "CREATE INDEX v ON t (v)"));
    assertEquals("1|2", value(b, "SELECT GET_LOCK('door', 0), mine.* FROM mine"));
    assertEquals(2, spacesInUse());
    run(b, "CREATE INDEX v ON t (v)");
    assertSound(b);
  }

  @Test
  void changeThatALostNodeCommittedHolds() throws Exception {
    fill(a, 10);
    run(b, "CREATE TABLE other (id INT)", "CREATE TABLE third (id INT)");
    Connection older = connect(1);
    run(older, "BEGIN", "SELECT * FROM other");
    first.after("commitAndSync", first::expel);
    assertThrows(SQLException.class, () -> run(a, "CREATE UNIQUE INDEX v ON t (v)"));
    assertEquals(1062, errorOf(() -> run(b, "INSERT INTO t VALUES (10, 1)")));
    assertEquals("0", value(older, "SELECT COUNT(*) FROM third"));
    assertSound(b);
  }

  @Test
  void statementThatWaitedFiresTheTriggerOfALostNode() throws Exception {
    fill(a, 1);
    CountDownLatch committed = new CountDownLatch(1);
    CountDownLatch resume = new CountDownLatch(1);
    first.after(
        "commitAndSync",
        () -> {
          committed.countDown();
          Uninterruptibles.awaitUninterruptibly(resume);
        });
    Future<Integer> create =
        start(a, "CREATE TRIGGER more BEFORE INSERT ON t FOR EACH ROW SET NEW.v = 100");
    committed.await();
    Future<Integer> insert = startWaiting(1, b, "INSERT INTO t VALUES (1, 1)");
    first.expel();
    resume.countDown();
    create.get();
    assertEquals(0, insert.get());
    assertEquals("100", value(b, "SELECT v FROM t WHERE id = 1"));
  }

  @Test
  void revocationThatALostNodeCommittedHolds() throws SQLException {
    run(a, "CREATE USER visitor");
    first.after("commitAndSync", first::expel);
    assertThrows(SQLException.class, () -> run(a, "DROP USER visitor"));
    assertEquals(1045, errorOf(() -> DriverManager.getConnection(url(1), "visitor", "").close()));
  }

  @Test
  void unknownOutcomeDropsTheConnectionAndNodesAgree() throws SQLException {
    fill(a, 1);
    for (String sql : List.of("ALTER TABLE t ADD w INT", "CREATE USER visitor")) {
      Connection connection = connect(0);
      first.after("commitAndSync", SimulatedNodesTest::loseOutcome);
      assertLost(connection, sql);
    }
    first.after("commit", SimulatedNodesTest::loseOutcome);
    assertLost(a, "INSERT INTO t VALUES (1, 1, 1)");
    for (Connection connection : List.of(connect(0), b)) {
      assertEquals("NULL,1", value(connection, "SELECT w FROM t"));
      run(connection, "SHOW GRANTS FOR visitor");
    }
  }

  private static void assertLost(Connection connection, String sql) throws SQLException {
    assertEquals(
        "08S01", assertThrows(SQLException.class, () -> run(connection, sql)).getSQLState());
    assertFalse(connection.isValid(1));
  }

  @Test
  void lockThatFailsAtAStatementsEndUndoesOnlyTheStatement() throws SQLException {
    fill(a, 1);
    run(a, "BEGIN", "INSERT INTO t VALUES (1, 1)");
    first.after(
        "endStatement",
        () -> {
          throw new StoreException(StoreException.Reason.LOCK_TIMEOUT, "for the test");
        });
    assertEquals(1205, errorOf(() -> run(a, "INSERT INTO t VALUES (2, 2)")));
    run(a, "COMMIT");
    assertEquals("0,1", value(b, "SELECT id FROM t"));
  }

  @Test
  void eventLoopsNeverWaitForTheStore() throws SQLException {
    fill(a, 1);
    try (Connection c =
        DriverManager.getConnection(url(0) + "&useServerPrepStmts=true", "root", "")) {
      run(c, "CREATE TEMPORARY TABLE nodes.mine (v INT)", "DO GET_LOCK('door', 0)", "BEGIN");
      for (int i = 0; i < 3; i++) {
        Sql.update(c, "UPDATE nodes.t SET v = v + 1 WHERE id = ?", 0);
      }
      run(c, "COMMIT", "LOCK TABLES nodes.t READ");
      c.unwrap(JdbcConnection.class).resetServerState();
      assertEquals("1", value(b, "SELECT IS_FREE_LOCK('door')"));
    }
    assertTrue(first.callsOnEventLoops.isEmpty());
  }
}
