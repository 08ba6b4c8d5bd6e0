package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.LongStream;

/**
 * Replaces every row of a table in one transaction that is too large for memory. The state is the
 * rows' generation.
 */
final class LargeWriter extends ModelledWriter<Integer> {
  private static final int ROWS = 10_000;
  private static final String PADDING = "p".repeat(250);

  private final boolean loads;

  /**
   * @param loads whether it deletes and loads, or updates
   */
  LargeWriter(String table, boolean loads) {
    super(table, 0);
    this.loads = loads;
  }

  @Override
  void create(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE "
            + table
            + " (id BIGINT PRIMARY KEY, generation INT, pad VARCHAR(250), KEY (generation))");
    load(connection, 0);
  }

  private void load(Connection connection, int generation) throws SQLException {
    long first = (long) generation * ROWS;
    Sql.load(
        connection,
        table,
        LongStream.range(first, first + ROWS)
            .mapToObj(id -> id + "\t" + generation + "\t" + PADDING));
  }

  @Override
  Integer write(Connection connection, Integer before) throws SQLException {
    if (loads) {
      Sql.run(connection, "DELETE FROM " + table);
      load(connection, before + 1);
    } else {
      Sql.run(connection, "UPDATE " + table + " SET generation = generation + 1");
    }
    return before + 1;
  }

  @Override
  Integer read(Connection connection) throws SQLException {
    int generation =
        Integer.parseInt(Sql.query(connection, "SELECT MAX(generation) FROM " + table).get(0));
    String counts = "SELECT generation, COUNT(*) FROM " + table;
    assertThat(Sql.query(connection, counts + " WHERE LENGTH(pad) = 250 GROUP BY generation"))
        .containsExactly(generation + "|" + ROWS);
    assertThat(
            Sql.query(
                connection,
                counts + " WHERE generation >= 0 GROUP BY generation ORDER BY generation"))
        .containsExactly(generation + "|" + ROWS);
    return generation;
  }
}
