package dev.quarry.tests.durability;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Moves a window of partitions along, with every kind of change in turn. The rows that it
 * reorganises are too many for memory. The state is each partition's count of rows, by its bound.
 */
final class PartitionWriter extends ModelledWriter<NavigableMap<Integer, Integer>> {
  private static final int ROWS = 10_000;
  private static final String PADDING = "p".repeat(250);

  PartitionWriter(String table) {
    super(table, new TreeMap<>(Map.of(ROWS, ROWS)));
  }

  @Override
  void create(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE "
            + table
            + " (id INT PRIMARY KEY, v INT, pad VARCHAR(250), KEY (v)) PARTITION BY RANGE (id) "
            + partitions(ROWS));
    load(connection, ROWS);
  }

  private void load(Connection connection, int bound) throws SQLException {
    Sql.load(
        connection,
        table,
        IntStream.range(bound - ROWS, bound).mapToObj(id -> id + "\t" + id % 7 + "\t" + PADDING));
  }

  private static String partitions(int... bounds) {
    return IntStream.of(bounds)
        .mapToObj(bound -> "PARTITION p" + bound + " VALUES LESS THAN (" + bound + ")")
        .collect(Collectors.joining(", ", "(", ")"));
  }

  @Override
  NavigableMap<Integer, Integer> write(Connection connection, NavigableMap<Integer, Integer> before)
      throws SQLException {
    NavigableMap<Integer, Integer> after = new TreeMap<>(before);
    int first = before.firstKey();
    int last = before.lastKey();
    int lastRows = before.lastEntry().getValue();
    String change;
    if (before.size() == 1) {
      change = "ADD PARTITION " + partitions(last + ROWS);
      after.put(last + ROWS, 0);
    } else if (lastRows == 0) {
      load(connection, last);
      after.put(last, ROWS);
      return after;
    } else if (lastRows == ROWS) {
      change = "REORGANIZE PARTITION p" + last + " INTO " + partitions(last - ROWS / 2, last);
      after.putAll(Map.of(last - ROWS / 2, ROWS / 2, last, ROWS / 2));
    } else if (before.size() == 2) {
      change = "REORGANIZE PARTITION p" + first + ", p" + last + " INTO " + partitions(last);
      after = new TreeMap<>(Map.of(last, ROWS));
    } else if (before.firstEntry().getValue() > 0) {
      change = "TRUNCATE PARTITION p" + first;
      after.put(first, 0);
    } else {
      change = "DROP PARTITION p" + first;
      after.remove(first);
    }
    attempt(after);
    Sql.run(connection, "ALTER TABLE " + table + " " + change);
    return after;
  }

  @Override
  NavigableMap<Integer, Integer> read(Connection connection) throws SQLException {
    // A rewrite reads all of the table's keys, and so would bring back any row of a lost partition.
    Sql.run(connection, "ALTER TABLE " + table + " FORCE");
    NavigableMap<Integer, Integer> counts = new TreeMap<>();
    for (String bound :
        Sql.query(
            connection,
            "SELECT PARTITION_DESCRIPTION FROM information_schema.PARTITIONS WHERE TABLE_NAME = '"
                + table
                + "'")) {
      counts.put(
          Integer.valueOf(bound),
          Integer.valueOf(
              Sql.query(connection, "SELECT COUNT(*) FROM " + table + " PARTITION (p" + bound + ")")
                  .get(0)));
    }
    return counts;
  }
}
