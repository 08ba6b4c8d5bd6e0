package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Writes to a table whose triggers copy each change to another, and keep a sum in a third. The
 * state is the rows.
 */
final class TriggerWriter extends ModelledWriter<Set<String>> {
  private static final int ROWS = 20;

  private final SplittableRandom random;

  TriggerWriter(String table, long seed) {
    super(table, Set.of());
    random = new SplittableRandom(seed);
  }

  @Override
  void create(Connection connection) throws SQLException {
    for (String sql :
        List.of(
            "CREATE TABLE $ (id INT PRIMARY KEY, v INT) PARTITION BY KEY () PARTITIONS 3",
            "CREATE TABLE $_copy (id INT PRIMARY KEY, v INT)",
            "CREATE TABLE $_sum SELECT 0 AS total",
            "CREATE TRIGGER $_double BEFORE INSERT ON $ FOR EACH ROW SET NEW.v = 2 * NEW.v",
            "CREATE TRIGGER $_add AFTER INSERT ON $ FOR EACH ROW BEGIN INSERT INTO $_copy VALUES (NEW.id, NEW.v); UPDATE $_sum SET total = total + NEW.v; END",
            "CREATE TRIGGER $_take AFTER DELETE ON $ FOR EACH ROW BEGIN DELETE FROM $_copy WHERE id = OLD.id; UPDATE $_sum SET total = total - OLD.v; END")) {
      Sql.run(connection, sql.replace("$", table));
    }
  }

  @Override
  Set<String> write(Connection connection, Set<String> before) throws SQLException {
    Set<String> rows = new HashSet<>(before);
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      int id = random.nextInt(ROWS);
      int value = random.nextInt(1000);
      Sql.update(connection, "REPLACE INTO " + table + " VALUES (?, ?)", id, value);
      rows.removeIf(row -> row.startsWith(id + "|"));
      rows.add(id + "|" + 2 * value);
    }
    return rows;
  }

  @Override
  Set<String> read(Connection connection) throws SQLException {
    List<String> rows = Sql.query(connection, "SELECT * FROM " + table);
    assertThat(Sql.query(connection, "SELECT * FROM " + table + "_copy"))
        .containsExactlyInAnyOrderElementsOf(rows);
    assertThat(Sql.query(connection, "SELECT total FROM " + table + "_sum"))
        .isEqualTo(Sql.query(connection, "SELECT COALESCE(SUM(v), 0) FROM " + table));
    return Set.copyOf(rows);
  }
}
