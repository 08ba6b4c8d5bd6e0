package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.engine.Session;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultiValuedIndexTest extends SessionFixture {
  private static final String ARRAY = "(CAST(j AS SIGNED ARRAY))";
  private static final int DUPLICATE = 1062;

  /** One session keeps a snapshot while the other commits, and then writes the same rows. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "KEY i (" + ARRAY + "))",
        "UNIQUE i (" + ARRAY + "))",
        "UNIQUE i (k DESC, " + ARRAY + "))",
        "KEY i (" + ARRAY + ", k)) PARTITION BY HASH (id) PARTITIONS 3",
        "UNIQUE i (" + ARRAY + ", id)) PARTITION BY HASH (id) PARTITIONS 3"
      })
  void findsWhatAScanFinds(String definition) {
    RandomGenerator random = new SplittableRandom(7);
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, k INT, j JSON, " + definition);
    int found = 0;
    for (int round = 0; round < 40; round++) {
      run(a, "BEGIN");
      query(a, "SELECT * FROM t");
      for (Session writer : List.of(b, b, b, b, a, a, a)) {
        write(writer, random);
        String search = "SELECT * FROM t WHERE " + condition(random);
        assertThat(query(a, "EXPLAIN " + search))
            .anyMatch(line -> line.contains("IndexLookup t using i"));
        List<String> rows = query(a, search);
        run(a, "SET quarry_disabled_optimizations = 'INDEX_RANGES'");
        assertThat(rows).as(search).containsExactlyInAnyOrderElementsOf(query(a, search));
        run(a, "SET quarry_disabled_optimizations = ''");
        found += rows.size();
      }
      run(a, "COMMIT");
      assertThat(query(a, "CHECK TABLE t")).containsExactly("d.t check status OK");
    }
    assertThat(found).isGreaterThan(100);
  }

  private static void write(Session session, RandomGenerator random) {
    String row =
        "(%d, NULLIF(%d, 0), %s)".formatted(random.nextInt(12), random.nextInt(3), array(random));
    List<String> writes =
        List.of(
            "REPLACE INTO t VALUES " + row,
            "INSERT IGNORE INTO t VALUES " + row,
            "INSERT INTO t VALUES " + row + " ON DUPLICATE KEY UPDATE j = VALUES(j)",
            "UPDATE t SET j = " + array(random) + " WHERE id = " + random.nextInt(12),
            "UPDATE t SET id = (id + 5) % 12 WHERE " + condition(random),
            "DELETE FROM t WHERE " + condition(random) + " LIMIT 1");
    try {
      run(session, writes.get(random.nextInt(writes.size())));
    } catch (SqlException e) {
      assertThat(e.code().number()).isEqualTo(DUPLICATE);
    }
  }

  private static String array(RandomGenerator random) {
    return "'" + random.ints(random.nextInt(4), -2, 8).boxed().toList() + "'";
  }

  private static String condition(RandomGenerator random) {
    List<String> searches =
        List.of(
            random.nextInt(8) + " MEMBER OF (j)",
            "JSON_CONTAINS(j, " + array(random) + ")",
            "JSON_OVERLAPS(j, " + array(random) + ")");
    return searches.get(random.nextInt(3))
        + List.of("", "", " AND k = 1", " AND k > 0", " AND k IS NULL").get(random.nextInt(5));
  }

  @Test
  void servesAPathInAnyCollationAndThroughAView() {
    run(
        a,
        "CREATE TABLE t (j JSON, KEY i ((CAST(j->'$.tags' AS CHAR(9) ARRAY))))",
        "CREATE VIEW v AS SELECT * FROM t");
    for (String names : List.of("utf8mb4", "utf8mb4 COLLATE utf8mb4_unicode_ci", "latin1")) {
      run(a, "SET NAMES " + names);
      assertThat(query(a, "EXPLAIN SELECT * FROM v WHERE 'x' MEMBER OF (j->'$.tags')"))
          .as(names)
          .anyMatch(line -> line.contains("using i"));
    }
  }

  @Test
  void replacesEveryRowThatSharesAnElement() {
    run(
        a,
        "CREATE TABLE t (id INT PRIMARY KEY, j JSON, UNIQUE (" + ARRAY + "))",
        "INSERT INTO t VALUES (1, '[1, 2]'), (2, '[3]'), (3, '[4]')");
    assertThat(run(a, "REPLACE INTO t VALUES (4, '[2, 3]')")).isEqualTo(3);
    assertThat(query(a, "SELECT * FROM t")).containsExactlyInAnyOrder("3 [4]", "4 [2, 3]");
  }

  @Test
  void makesAWriterOfASearchedOrClaimedElementWait() {
    run(
        a,
        "CREATE TABLE t (id INT PRIMARY KEY, j JSON, UNIQUE (" + ARRAY + "))",
        "INSERT INTO t VALUES (1, '[10]'), (2, '[20]')");
    run(a, "BEGIN", "INSERT INTO t VALUES (3, '[30]')");
    query(a, "SELECT * FROM t WHERE 15 MEMBER OF (j) FOR UPDATE");
    run(b, "SET innodb_lock_wait_timeout = 1", "INSERT INTO t VALUES (4, '[40]')");
    assertError(b, "INSERT INTO t VALUES (5, '[15]')").isEqualTo(1205);
    assertError(b, "INSERT INTO t VALUES (5, '[30]')").isEqualTo(1205);
  }

  @Test
  void readsOnlyTheRowsThatHaveTheElements() {
    run(
        a,
        "CREATE TABLE t (id INT PRIMARY KEY, j JSON)",
        "SET cte_max_recursion_depth = 9000",
        "INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9000) SELECT i, JSON_ARRAY(0, i, i + 1) FROM n",
        "CREATE INDEX i ON t (" + ARRAY + ")");
    assertThat(query(a, "SELECT COUNT(*) FROM t WHERE JSON_OVERLAPS(j, '[0, 5]')"))
        .containsExactly("9000");
    run(a, "SET quarry_max_rows_read = 10");
    assertThat(query(a, "SELECT id FROM t WHERE JSON_CONTAINS(j, '[0, 8000]') ORDER BY id LIMIT 5"))
        .containsExactly("7999", "8000");
    assertThat(query(a, "SELECT id FROM t WHERE 0 MEMBER OF (j) LIMIT 2")).hasSize(2);
    assertThat(
            query(a, "SELECT o.id FROM t JOIN t o ON t.id MEMBER OF (o.j) WHERE t.id IN (7, 70)"))
        .containsExactlyInAnyOrder("6", "7", "69", "70");
  }
}
