package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.WouldBlock;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Expected rows, counts and ids are those of MySQL 8.4. */
final class WritesTest extends SessionFixture {
  @Test
  void idsLeaveTheGapsThatInnoDbLeaves() {
    run(a, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, u VARCHAR(9) UNIQUE)");
    run(a, "INSERT INTO t (u) VALUES ('a'), ('b')");
    assertError(a, "INSERT INTO t (u) VALUES ('c'), ('A')").isEqualTo(1062);
    run(a, "INSERT INTO t VALUES (NULL, 'd'), (20, 'e'), (0, 'f')");
    assertThat(query(a, "SELECT LAST_INSERT_ID()")).containsExactly("5");
    assertThat(run(a, "INSERT IGNORE INTO t (u) VALUES ('a'), ('g')")).isEqualTo(1);
    run(
        a,
        "INSERT INTO t (u) SELECT CONCAT(u, u) FROM t WHERE id < 3",
        "INSERT INTO t (u) VALUES ('h')");
    assertThat(query(a, "SELECT * FROM t ORDER BY id"))
        .containsExactly("1 a", "2 b", "5 d", "20 e", "21 f", "22 g", "24 aa", "25 bb", "27 h");
  }

  @Test
  void aStatementThatIsRunAgainKeepsItsIds() {
    run(a, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, u INT UNIQUE)");
    run(a, "INSERT INTO t (u) VALUES (1)");
    run(b, "BEGIN", "INSERT INTO t (u) VALUES (2)");
    a.setMayBlock(false);
    assertThatThrownBy(() -> run(a, "INSERT INTO t (u) VALUES (2)")).isSameAs(WouldBlock.INSTANCE);
    run(b, "ROLLBACK");
    a.setMayBlock(true);
    run(a, "INSERT INTO t (u) VALUES (2)");
    assertThat(query(a, "SELECT * FROM t ORDER BY id")).containsExactly("1 1", "3 2");
  }

  @Test
  void aProcedureThatEndsWithItsOnlyWriteNeedNotBlock() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 0), (2, 0)");
    run(
        a,
        """
        CREATE PROCEDURE bump(wanted INT) BEGIN
          DECLARE old INT;
          SELECT n INTO old FROM t WHERE id = wanted;
          IF old < 9 THEN UPDATE t SET n = n + 1 WHERE id = wanted; END IF;
        END""",
        "CALL bump(1)");
    a.setMayBlock(false);
    assertThat(run(a, "CALL bump(1)")).isEqualTo(1);

    run(b, "BEGIN", "UPDATE t SET n = 5 WHERE id = 2");
    assertThatThrownBy(() -> run(a, "CALL bump(2)")).isSameAs(WouldBlock.INSTANCE);
    run(b, "COMMIT");
    a.setMayBlock(true);
    run(a, "CALL bump(2)");
    assertThat(query(a, "SELECT * FROM t ORDER BY id")).containsExactly("1 2", "2 6");
  }

  @Test
  void aProcedureThatGoesOnAfterAWriteMakesItOnce() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 0), (2, 0)");
    run(
        a,
        """
        CREATE PROCEDURE bump() BEGIN
          IF TRUE THEN UPDATE t SET n = n + 1 WHERE id = 1; END IF;
          UPDATE t SET n = n + 1 WHERE id = 2;
        END""",
        "CALL bump()");
    run(b, "BEGIN", "UPDATE t SET n = 5 WHERE id = 2");
    a.setMayBlock(false);
    assertThatThrownBy(() -> run(a, "CALL bump()")).isSameAs(WouldBlock.INSTANCE);
    run(b, "COMMIT");
    a.setMayBlock(true);
    run(a, "CALL bump()");
    assertThat(query(a, "SELECT * FROM t ORDER BY id")).containsExactly("1 2", "2 6");
  }

  @Test
  void aSettingBlocksOnlyToComputeOrToCommit() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY)", "SET @n = 1");
    a.setMayBlock(false);
    run(a, "SET autocommit = OFF, wait_timeout = 70", "SET NAMES utf8mb4");
    a.setMayBlock(true);
    run(a, "INSERT INTO t VALUES (1)");
    a.setMayBlock(false);
    for (String sql :
        new String[] {"SET sql_notes = 0, @m = (@n := @n + 1)", "SET autocommit = 1"}) {
      assertThatThrownBy(() -> run(a, sql)).isSameAs(WouldBlock.INSTANCE);
      a.setMayBlock(true);
      assertThat(query(b, "SELECT * FROM t")).isEmpty();
      run(a, sql);
      a.setMayBlock(false);
    }
    a.setMayBlock(true);
    assertThat(query(a, "SELECT @@wait_timeout, @@sql_notes, @m")).containsExactly("70 0 2");
    assertThat(query(b, "SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void idsAreNotIssuedAgainAfterARestart() {
    run(a, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)", "CREATE TABLE heap (v INT)");
    run(a, "INSERT INTO t VALUES (41)", "DELETE FROM t", "INSERT INTO heap VALUES (1), (1)");
    close();
    open();
    run(a, "INSERT INTO t VALUES (NULL)", "INSERT INTO heap VALUES (2)");
    assertThat(query(a, "SELECT * FROM t")).containsExactly("42");
    assertThat(query(a, "SELECT * FROM heap")).containsExactly("1", "1", "2");
  }

  @Test
  void replaceAndUpdateCountAsMySqlDoes() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, u INT NOT NULL UNIQUE)");
    run(a, "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)");
    assertThat(run(a, "REPLACE INTO t VALUES (1, 2)")).isEqualTo(3);
    assertThat(run(a, "UPDATE t SET u = 3 WHERE id = 3")).isZero();
    assertThat(run(a, "UPDATE IGNORE t SET id = 7, u = 3 WHERE id = 1")).isZero();
    assertError(a, "UPDATE t SET u = NULL").isEqualTo(1048);
    assertThat(query(a, "SELECT * FROM t ORDER BY id")).containsExactly("1 2", "3 3");
  }

  @Test
  void indexesAgreeWithARowWrittenOverAnotherTransactionsChange() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, v INT, k INT, KEY (k))");
    run(a, "INSERT INTO t VALUES (10, 1, 100), (20, 2, 200), (30, 3, 300)", "BEGIN");
    assertThat(query(a, "SELECT * FROM t")).hasSize(3);
    run(b, "UPDATE t SET k = k + 50", "DELETE FROM t WHERE id = 20");
    run(a, "UPDATE t SET v = 5 WHERE id = 10", "INSERT INTO t VALUES (20, 0, 220)");
    assertThat(query(a, "SELECT id, k FROM t WHERE k > 0 ORDER BY k"))
        .containsExactly("10 150", "20 220", "30 300");
  }

  @Test
  void randomWritesKeepEveryIndexInStepWithTheRows() {
    run(
        a,
        "CREATE TABLE t (id INT PRIMARY KEY, k INT NOT NULL, s VARCHAR(9), KEY (k DESC), UNIQUE (s))");
    SplittableRandom random = new SplittableRandom(3);
    List<String> statements =
        List.of(
            "INSERT IGNORE INTO t VALUES (%1$d, %2$d, 's%2$d'), (%2$d, %1$d, NULL)",
            "REPLACE INTO t VALUES (%1$d, %2$d, 'S%2$d')",
            "UPDATE IGNORE t SET id = %1$d WHERE k = %2$d",
            "UPDATE IGNORE t SET k = k + 1, s = UPPER(s) WHERE k BETWEEN %1$d AND %2$d",
            "DELETE FROM t WHERE s = 's%1$d' OR k = %2$d");
    for (int round = 0; round < 60; round++) {
      run(a, "BEGIN");
      for (int step = 0; step < 10; step++) {
        String sql = statements.get(random.nextInt(statements.size()));
        run(a, sql.formatted(random.nextInt(40), random.nextInt(40)));
      }
      assertIndexesAgree();
      run(a, random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
      assertIndexesAgree();
    }
  }

  /** Each query on the left is answered from an index alone, and each on the right cannot be. */
  private void assertIndexesAgree() {
    assertThat(query(a, "SELECT id, k FROM t WHERE k >= 0"))
        .containsExactlyInAnyOrderElementsOf(
            query(a, "SELECT id, k FROM t WHERE CONCAT(k, IFNULL(s, '')) > ''"));
    assertThat(query(a, "SELECT id, s FROM t WHERE s > 'a'"))
        .containsExactlyInAnyOrderElementsOf(
            query(a, "SELECT id, s FROM t WHERE CONCAT(s, k) > 'a'"));
  }

  @Test
  void aLargeStatementThatFailsLeavesNothing() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, k INT)", "INSERT INTO t VALUES (0, 0)");
    for (int rows = 1; rows < 8192; rows *= 2) {
      run(a, "INSERT INTO t SELECT id + " + rows + ", id FROM t");
    }
    assertError(a, "CREATE UNIQUE INDEX k ON t (k)").isEqualTo(1062);
    run(a, "CREATE INDEX k ON t (k)", "BEGIN", "UPDATE t SET k = -id");
    assertError(a, "INSERT INTO t SELECT IF(id = 8000, 8192, id + 8192), 1 FROM t").isEqualTo(1062);
    run(a, "COMMIT");
    assertThat(query(b, "SELECT COUNT(*), SUM(id + k) FROM t")).containsExactly("8192 0");
    assertThat(query(b, "SELECT id FROM t WHERE k IN (1, -77)")).containsExactly("77");
  }
}
