package dev.quarry.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the SQL test files cannot show of constraints and schema changes: restarts, message texts,
 * files and storage.
 */
class DefinitionsTest extends SessionFixture {
  @Test
  void definitionsAndRewrittenRowsSurviveARestart() {
    run(
        a,
        "CREATE TABLE p (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20), gone INT, KEY (name(2)) INVISIBLE)",
        "INSERT INTO p (gone) VALUES (1)");
    for (int i = 0; i < 12; i++) {
      run(a, "INSERT INTO p (name) SELECT id FROM p");
    }
    run(
        a,
        "ALTER TABLE p MODIFY id BIGINT AUTO_INCREMENT, ADD twice INT AS (LENGTH(name) * 2), ADD CHECK (twice < 99)",
        "ALTER TABLE p ADD doomed INT DEFAULT 1, ADD at TIMESTAMP NULL ON UPDATE NOW()",
        "UPDATE p SET doomed = 2 WHERE id = 1",
        "ALTER TABLE p DROP at, DROP doomed",
        "CREATE TABLE c (p BIGINT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE) SELECT id AS p FROM p");
    List<String> definitions =
        List.of(query(a, "SHOW CREATE TABLE p").get(0), query(a, "SHOW CREATE TABLE c").get(0));
    close();
    open();
    assertThat(
            List.of(query(a, "SHOW CREATE TABLE p").get(0), query(a, "SHOW CREATE TABLE c").get(0)))
        .isEqualTo(definitions);
    run(a, "ALTER TABLE p ADD fresh INT DEFAULT 5");
    close();
    open();
    assertThat(query(a, "SELECT COUNT(*), SUM(fresh = 5) FROM p")).containsExactly("4096 4096");
    run(a, "DELETE FROM p WHERE id > 1");
    assertThat(query(a, "SELECT p FROM c")).containsExactly("1");
    assertThat(query(a, "CHECK TABLE p, c"))
        .containsExactly("d.p check status OK", "d.c check status OK");
  }

  @Test
  void violationsAreWordedAsClientsParseThem() {
    run(
        a,
        "CREATE TABLE p (id INT PRIMARY KEY CHECK (id > 0))",
        "CREATE TABLE c (p INT, CONSTRAINT fk FOREIGN KEY (p) REFERENCES p (id) ON UPDATE CASCADE)",
        "INSERT INTO p VALUES (1)",
        "INSERT INTO c VALUES (1)");
    String key =
        " row: a foreign key constraint fails (`d`.`c`, CONSTRAINT `fk` FOREIGN KEY (`p`) REFERENCES `p` (`id`) ON UPDATE CASCADE)";
    assertThatThrownBy(() -> run(a, "INSERT INTO c VALUES (2)"))
        .hasMessage("Cannot add or update a child" + key);
    assertThatThrownBy(() -> run(a, "DELETE FROM p"))
        .hasMessage("Cannot delete or update a parent" + key);
    assertThatThrownBy(() -> run(a, "INSERT INTO p VALUES (0)"))
        .hasMessage("Check constraint 'p_chk_1' is violated.");
  }

  @Test
  void anUpsertThatChangesNothingAffectsNoRowWithoutFoundRows() {
    run(a, "CREATE TABLE t (id INT PRIMARY KEY, v INT)", "INSERT INTO t VALUES (1, 1)");
    assertThat(run(a, "INSERT INTO t VALUES (1, 1) ON DUPLICATE KEY UPDATE v = VALUES(v)"))
        .isZero();
  }

  @Test
  void loadDataFillsVariablesAndMissingFields(@TempDir Path files) throws IOException {
    Path file = Files.writeString(files.resolve("lines"), "1,x,2,3,4\n2\n");
    run(
        a,
        "CREATE TABLE t (id INT, a INT, b INT DEFAULT 7, c INT NOT NULL, mark VARCHAR(9))",
        "LOAD DATA LOCAL INFILE '"
            + file.toString().replace('\\', '/')
            + "' INTO TABLE t FIELDS TERMINATED BY ',' (id, @word, a, b, c) SET mark = CONCAT(@word, id)");
    assertThat(query(a, "SELECT * FROM t")).containsExactly("1 2 3 4 x1", "2 NULL 0 0 NULL");
  }

  @Test
  void temporaryTablesLeaveNothingInTheStore() {
    run(
        a,
        "CREATE TEMPORARY TABLE ended (v INT, KEY (v)) SELECT 1 AS v",
        "BEGIN",
        "CREATE TEMPORARY TABLE dropped SELECT 1 AS v",
        "DROP TEMPORARY TABLE dropped",
        "COMMIT");
    a.close();
    run(b, "CREATE TEMPORARY TABLE abandoned SELECT 1 AS v");
    close();
    assertThat(keysOutsideTheCatalog()).isOne();
    open();
    close();
    assertThat(keysOutsideTheCatalog()).isZero();
    open();
  }

  private int keysOutsideTheCatalog() {
    int count = 0;
    try (Store store = RocksStore.open(directory, StoreLimits.forHeap(256 << 20));
        Snapshot snapshot = store.snapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (int space = 1; space < 10; space++) {
        for (cursor.seek(KeyRange.ofSpace(space), false); cursor.next(); ) {
          count++;
        }
      }
    }
    return count;
  }
}
