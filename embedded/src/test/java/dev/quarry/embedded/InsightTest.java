package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.engine.Result;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InsightTest extends SessionFixture {
  private static final String SHAPES = "performance_schema.events_statements_summary_by_digest";

  @BeforeEach
  void fill() {
    run(
        a,
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
  }

  @Test
  void countsRunsByShape() {
    for (int id = 1; id <= 5; id++) {
      query(a, "select n from t /* " + id + " */ where id = " + id);
      query(b, "SELECT n FROM t WHERE id=" + id);
    }
    assertError(a, "INSERT INTO t VALUES (5, -5), (1, NULL)").isEqualTo(1062);
    assertError(a, "CREATE USER u IDENTIFIED BY bare_secret").isEqualTo(1064);
    assertThat(
            query(
                a,
                "SELECT SCHEMA_NAME, DIGEST_TEXT, COUNT_STAR, SUM_ERRORS, SUM_ROWS_SENT, SUM_ROWS_EXAMINED, SUM_ROWS_AFFECTED FROM "
                    + SHAPES
                    + " WHERE DIGEST_TEXT IS NULL OR DIGEST_TEXT NOT LIKE 'CREATE %'"))
        .containsExactlyInAnyOrder(
            "d SELECT n FROM t WHERE id = ? 10 0 8 8 0",
            "d INSERT INTO t VALUES (...) 2 1 0 0 4",
            "NULL NULL 1 1 0 0 0");
    assertThat(
            query(
                a,
                "SELECT DISTINCT MIN_TIMER_WAIT > 0 AND MIN_TIMER_WAIT <= QUANTILE_95 AND QUANTILE_95 <= MAX_TIMER_WAIT FROM "
                    + SHAPES))
        .containsExactly("1");

    run(a, "TRUNCATE " + SHAPES);
    query(b, "SELECT n FROM t WHERE id=1");
    assertThat(
            query(
                a,
                "SELECT COUNT_STAR, QUERY_SAMPLE_TEXT FROM "
                    + SHAPES
                    + " WHERE DIGEST_TEXT LIKE 'SELECT%'"))
        .containsExactly("1 SELECT n FROM t WHERE id=1");
  }

  @Test
  void givesLongInsertsOneShapeWhereverTheyAreCut() {
    for (int i = 0; i < 20; i++) {
      run(
          a,
          "REPLACE INTO t VALUES "
              + " ".repeat(i)
              + "(1, -1), (2, NULL), (3, '33'), ".repeat(300)
              + "(1, 1)");
    }
    assertThat(
            query(
                a,
                "SELECT DIGEST_TEXT, COUNT_STAR FROM "
                    + SHAPES
                    + " WHERE DIGEST_TEXT LIKE 'REPLACE%'"))
        .containsExactly("REPLACE INTO t VALUES (...) ... 20");
  }

  @Test
  void logsSlowStatementsWithoutPasswords() {
    run(
        a,
        "SET long_query_time = 0",
        "DO 1",
        "SET GLOBAL slow_query_log = ON",
        "CREATE USER u IDENTIFIED BY 'hunter2'");
    query(a, "SELECT * FROM t WHERE n > 1");
    query(b, "SELECT 'quick'");
    assertThat(
            query(
                b,
                "SELECT CONVERT(sql_text USING utf8mb4), rows_sent, rows_examined, db, query_time > 0 FROM mysql.slow_log WHERE sql_text NOT LIKE 'SET%'"))
        .containsExactly(
            "CREATE USER u IDENTIFIED <secret> 0 0 d 1", "SELECT * FROM t WHERE n > 1 3 4 d 1");
    assertThat(query(b, "SELECT * FROM " + SHAPES)).noneMatch(row -> row.contains("hunter2"));
  }

  @Test
  void failsAStatementPastAQuota() {
    run(a, "SET quarry_max_rows_returned = 3");
    assertThat(query(a, "SELECT * FROM t LIMIT 3")).hasSize(3);
    assertError(a, "SELECT * FROM t").isEqualTo(1226);

    run(a, "SET quarry_max_rows_returned = 0, quarry_max_rows_read = 3");
    // A quiet table comes to be read from its column copy.
    for (int i = 0; i < 5; i++) {
      query(b, "SELECT SUM(n) FROM t");
      assertError(a, "SELECT SUM(n) FROM t").isEqualTo(1226);
    }
    assertError(a, "DELETE FROM t").isEqualTo(1226);
    assertThat(query(b, "SELECT COUNT(*) FROM t")).containsExactly("4");

    String sort =
        "WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 200) SELECT COUNT(DISTINCT CONCAT(x.i, REPEAT('-', 50), y.i)) FROM r x, r y";
    run(a, "SET quarry_max_memory = 500000");
    assertError(a, sort).isEqualTo(1226);
    assertThat(query(b, "SHOW STATUS LIKE 'Quarry_query_memory_bytes'"))
        .containsExactly("Quarry_query_memory_bytes 0");
    run(a, "SET quarry_max_memory = 50000000");
    assertThat(query(a, sort)).containsExactly("40000");
  }

  @Test
  void showsWhoWaitsForWhomAndTheLastDeadlock() {
    run(a, "BEGIN", "UPDATE t SET n = 0 WHERE id IN (1, 3)");
    run(b, "BEGIN", "UPDATE t SET n = 0 WHERE id = 2");
    CompletableFuture<Void> victim =
        CompletableFuture.runAsync(
            () -> assertError(b, "DELETE FROM t WHERE id = 1").isEqualTo(1213));
    String waits =
        "SELECT REQUESTING_THREAD_ID, BLOCKING_THREAD_ID FROM performance_schema.data_lock_waits";
    while (query(a, waits).isEmpty() && !victim.isDone()) {
      Thread.onSpinWait();
    }
    String pair = b.id() + " " + a.id();
    assertThat(query(a, waits)).containsExactly(pair);
    assertThat(
            query(
                a,
                "SELECT PROCESSLIST_ID, BLOCKING_PROCESSLIST_ID, LOCK_MODE, OBJECT_SCHEMA, OBJECT_NAME, INDEX_NAME FROM performance_schema.quarry_lock_waits"))
        .containsExactly(pair + " X d t PRIMARY");

    run(a, "UPDATE t SET n = 9 WHERE id = 2");
    victim.join();
    assertThat(
            query(
                a,
                "SELECT PROCESSLIST_ID, BLOCKING_PROCESSLIST_ID, ROLLED_BACK, SQL_TEXT FROM performance_schema.quarry_last_deadlock"))
        .containsExactly(
            pair + " YES DELETE FROM t WHERE id = 1",
            a.id() + " " + b.id() + " NO UPDATE t SET n = 9 WHERE id = 2");
    assertThat(
            query(
                a, "SELECT SUM_LOCK_TIME > 0 FROM " + SHAPES + " WHERE DIGEST_TEXT LIKE 'DELETE%'"))
        .containsExactly("1");
  }

  @Test
  void showsTheProgressOfAQuery() {
    run(a, "ANALYZE TABLE t");
    String progress =
        "SELECT STATE, ROWS_EXAMINED, WORK_COMPLETED, WORK_ESTIMATED FROM information_schema.PROCESSLIST WHERE ID = "
            + b.id();
    try (Result running = b.execute("SELECT * FROM t")) {
      assertThat(query(a, progress)).containsExactly("executing 0 0 4");
      running.next();
      assertThat(query(a, progress)).containsExactly("executing 4 4 4");
    }
    assertThat(query(a, progress)).containsExactly(" 0 0 NULL");
  }
}
