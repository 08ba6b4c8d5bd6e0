package dev.quarry.tests.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Commits one transaction after another to a table of its own, and knows what the table must hold:
 * the last state that was acknowledged, or the one that was being committed.
 *
 * @param <S> an immutable summary of the table
 */
abstract class ModelledWriter<S> {
  final String table;
  private S acknowledged;
  private S attempted;

  ModelledWriter(String table, S initial) {
    this.table = table;
    acknowledged = initial;
    attempted = initial;
  }

  abstract void create(Connection connection) throws SQLException;

  /** Runs the statements of a transaction, and returns the state that its commit is to leave. */
  abstract S write(Connection connection, S before) throws SQLException;

  abstract S read(Connection connection) throws SQLException;

  /** For a statement that commits by itself: tells beforehand what state it is to leave. */
  final void attempt(S state) {
    attempted = state;
  }

  final void commitOne(Connection connection) throws SQLException {
    Sql.run(connection, "BEGIN");
    attempted = write(connection, acknowledged);
    Sql.run(connection, "COMMIT");
    acknowledged = attempted;
  }

  final void checkRecovered(Connection connection) throws SQLException {
    S found = read(connection);
    assertThat(found).as(table).isIn(acknowledged, attempted);
    assertThat(Sql.query(connection, "CHECK TABLE " + table))
        .singleElement()
        .asString()
        .endsWith("|check|status|OK");
    acknowledged = found;
    attempted = found;
  }
}
