package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Changes the schema of a table that another writer fills. The state is the count of changes, which
 * each change also writes into the table's comment.
 */
final class SchemaWriter extends ModelledWriter<Integer> {
  private static final Pattern COUNT = Pattern.compile("COMMENT='(\\d+)'");

  private final List<Change> cycle;

  /** A change, and a piece of the definition that shows only from it until the next one. */
  private record Change(String clauses, String trace) {}

  /**
   * @param column an INT that is never NULL
   */
  SchemaWriter(String table, String column) {
    super(table, 0);
    cycle =
        List.of(
            new Change("DROP last, ADD INDEX built (" + column + " DESC)", "KEY `built`"),
            new Change("DROP INDEX built, MODIFY " + column + " BIGINT", "`" + column + "` bigint"),
            new Change("MODIFY " + column + " INT, ADD extra INT DEFAULT 7", "`extra`"),
            new Change(
                "DROP extra, ADD CONSTRAINT " + table + "_sign CHECK (" + column + " >= 0)",
                "CHECK"),
            new Change("DROP CHECK " + table + "_sign, FORCE, ADD UNIQUE twice (id)", "`twice`"),
            new Change("DROP INDEX twice, RENAME INDEX " + column + " TO moved", "`moved`"),
            new Change("RENAME INDEX moved TO " + column + ", ADD last INT", "`last`"));
  }

  @Override
  void create(Connection connection) throws SQLException {
    Sql.run(connection, "ALTER TABLE " + table + "  ADD last INT, COMMENT '0'");
  }

  @Override
  Integer write(Connection connection, Integer before) throws SQLException {
    attempt(before + 1);
    Sql.run(
        connection,
        "ALTER TABLE %s %s, COMMENT '%d'"
            .formatted(table, cycle.get(before % cycle.size()).clauses, before + 1));
    return before + 1;
  }

  @Override
  Integer read(Connection connection) throws SQLException {
    String definition = Sql.query(connection, "SHOW CREATE TABLE " + table).get(0);
    int count =
        Integer.parseInt(COUNT.matcher(definition).results().findAny().orElseThrow().group(1));
    assertThat(cycle.stream().filter(change -> definition.contains(change.trace)))
        .as(definition)
        .containsExactly(cycle.get(Math.floorMod(count - 1, cycle.size())));
    return count;
  }
}
