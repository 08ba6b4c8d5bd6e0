package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the system tables tell of Quarry itself, and how they are read. */
class SystemTablesTest extends SessionFixture {
  @Test
  void aJoinLooksUpTheRowsThatBelongToOneTable() {
    List<String> plan =
        query(
            a,
            """
        EXPLAIN SELECT c.CHECK_CLAUSE FROM information_schema.CHECK_CONSTRAINTS c
          JOIN information_schema.TABLE_CONSTRAINTS t USING (CONSTRAINT_SCHEMA, CONSTRAINT_NAME)
        WHERE t.TABLE_SCHEMA = DATABASE() AND t.TABLE_NAME = 'pen'""");
    assertThat(plan)
        .anyMatch(line -> line.contains("TABLE_CONSTRAINTS by TABLE_NAME"))
        .anyMatch(line -> line.contains("CHECK_CONSTRAINTS by CONSTRAINT_NAME"));
  }

  @Test
  void theProcessListShowsWhatEachConnectionRuns() {
    query(b, "SELECT 1");
    String sql = "SELECT ID, DB, COMMAND, IFNULL(INFO, '-') FROM information_schema.PROCESSLIST";
    assertThat(query(a, sql))
        .containsExactlyInAnyOrder(a.id() + " d Query " + sql, b.id() + " d Sleep -");
  }

  @Test
  void definitionsSurviveARestart() {
    run(
        a,
        "CREATE TABLE pen (ink CHAR(2) CHARSET utf8mb4 STORAGE DISK, KEY (ink) USING BTREE) MAX_ROWS=9",
        "ALTER TABLE pen ALTER ink DROP DEFAULT",
        "CREATE ALGORITHM=MERGE DEFINER=ann@home SQL SECURITY INVOKER VIEW inks (i) AS SELECT ink FROM pen WITH LOCAL CHECK OPTION");
    List<String> before = definitions();
    close();
    open();
    assertThat(definitions()).isEqualTo(before);
  }

  private List<String> definitions() {
    return Stream.of(
            "SHOW CREATE TABLE pen",
            "SHOW CREATE VIEW inks",
            "SELECT CREATE_TIME FROM information_schema.TABLES WHERE TABLE_SCHEMA = 'd'")
        .flatMap(sql -> query(a, sql).stream())
        .toList();
  }
}
