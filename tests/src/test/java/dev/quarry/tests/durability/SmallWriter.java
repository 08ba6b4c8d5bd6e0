package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Inserts, updates and deletes a few rows at a time. The state is the rows. */
final class SmallWriter extends ModelledWriter<SmallWriter.State> {
  private static final int MAX_ROWS = 50;

  private final SplittableRandom random;

  record State(Map<Integer, Integer> rows) {}

  /** The highest id that a commit was known to hold when the next transaction began. */
  private int highestCommittedId;

  SmallWriter(String table, long seed) {
    super(table, new State(Map.of()));
    random = new SplittableRandom(seed);
  }

  @Override
  void create(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE " + table + " (id INT AUTO_INCREMENT PRIMARY KEY, v INT NOT NULL, KEY (v))");
  }

  @Override
  State write(Connection connection, State before) throws SQLException {
    NavigableMap<Integer, Integer> rows = new TreeMap<>(before.rows());
    highestCommittedId = Math.max(highestCommittedId, rows.isEmpty() ? 0 : rows.lastKey());
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      int value = random.nextInt(1000);
      if (random.nextInt(MAX_ROWS) >= rows.size()) {
        Sql.update(connection, "INSERT INTO " + table + " (v) VALUES (?)", value);
        int id = Integer.parseInt(Sql.query(connection, "SELECT LAST_INSERT_ID()").get(0));
        assertThat(id).isGreaterThan(highestCommittedId);
        rows.put(id, value);
      } else if (random.nextBoolean()) {
        Sql.update(
            connection, "DELETE FROM " + table + " WHERE id = ?", rows.pollLastEntry().getKey());
      } else {
        int id = List.copyOf(rows.keySet()).get(random.nextInt(rows.size()));
        Sql.update(connection, "UPDATE " + table + " SET v = ? WHERE id = ?", value, id);
        rows.put(id, value);
      }
    }
    return new State(rows);
  }

  @Override
  State read(Connection connection) throws SQLException {
    List<String> rows = Sql.query(connection, "SELECT id, v FROM " + table + " ORDER BY id");
    assertThat(Sql.query(connection, "SELECT id, v FROM " + table + " WHERE v >= 0 ORDER BY v"))
        .containsExactlyInAnyOrderElementsOf(rows);
    return new State(
        rows.stream()
            .map(row -> row.split("\\|", -1))
            .collect(
                Collectors.toMap(row -> Integer.valueOf(row[0]), row -> Integer.valueOf(row[1]))));
  }
}
