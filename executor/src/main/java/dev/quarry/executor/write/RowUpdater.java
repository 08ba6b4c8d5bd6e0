package dev.quarry.executor.write;

import dev.quarry.catalog.Sequence;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows new values, for UPDATE, ON DUPLICATE KEY UPDATE and cascades. */
final class RowUpdater {
  private final TableWriter writer;
  private final Table table;
  private final List<Column> columns;
  private final int[] positions;
  private final RowRules rules;
  private final RowRules.NullReport nulls;
  private final @Nullable Column id;
  private final int idPosition;
  private final Sequence ids;
  private @Nullable RowTriggers triggers;
  private boolean stampsAfterTriggers;
  private Vector[] before = {};

  /** The rows with their assignments alone, which decide whether a row changes. */
  private final Vector[] assigned;

  private final Vector[] after;

  /**
   * @param stamps whether ON UPDATE CURRENT_TIMESTAMP applies, as it does not in a cascade
   */
  RowUpdater(
      TableWriter writer,
      TableRules tableRules,
      List<Column> columns,
      boolean stamps,
      RowRules.NullReport nulls,
      WriteContext context) {
    this.writer = writer;
    this.columns = columns;
    this.nulls = nulls;
    Table table = tableRules.table();
    positions = columns.stream().mapToInt(table::position).toArray();
    assigned = new Vector[table.storedColumns().size()];
    after = new Vector[assigned.length];
    rules = new RowRules(tableRules, after, stamps ? columns : null, context.evaluation);
    id = table.autoIncrementColumn();
    this.table = table;
    idPosition = id == null ? -1 : table.position(id);
    ids = context.session.state(table).autoIncrement();
  }

  /** Gives it the BEFORE UPDATE triggers, and with any, batches of one row. */
  RowUpdater firing(@Nullable RowTriggers beforeUpdate) {
    triggers = beforeUpdate;
    return this;
  }

  /**
   * As in MySQL, a join gives a row its timestamps if it has changed once the triggers have run.
   * Elsewhere the assignments alone decide, and the triggers see the new timestamps.
   */
  RowUpdater inJoin() {
    stampsAfterTriggers = true;
    return this;
  }

  /**
   * Takes a batch of rows, and their new values from the chunk's columns at {@code first} and
   * after.
   */
  void prepare(Vector[] rows, Chunk values, int first) {
    before = rows;
    System.arraycopy(rows, 0, assigned, 0, assigned.length);
    for (int i = 0; i < positions.length; i++) {
      Vector given = values.column(first + i);
      assigned[positions[i]] =
          triggers != null ? given : RowRules.withoutNulls(columns.get(i), given, nulls);
    }
    if (triggers != null) {
      fire(triggers);
    }
    System.arraycopy(assigned, 0, after, 0, after.length);
    if (triggers == null || stampsAfterTriggers) {
      rules.stamp(values.size());
    }
    for (int i = 0; triggers != null && i < after.length; i++) {
      // A timestamp that a trigger has set stays.
      after[i] = assigned[i] == before[i] ? after[i] : assigned[i];
    }
    rules.derive(nulls);
  }

  /**
   * What the triggers set counts as assigned, as does a new timestamp that they were shown. Only
   * then must a value not be NULL.
   */
  private void fire(RowTriggers beforeUpdate) {
    System.arraycopy(assigned, 0, after, 0, after.length);
    rules.preview(!stampsAfterTriggers && changes(0));
    beforeUpdate.fire(before, after);
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      if (column.generation() == null) {
        assigned[i] = RowRules.withoutNulls(column, after[i], nulls);
      }
    }
  }

  Vector[] before() {
    return before;
  }

  boolean changes(int row) {
    return writer.differ(before, row, assigned, row);
  }

  /** The batch as it is written. */
  Vector[] after() {
    return after;
  }

  /** Writes a row of the batch, or returns the index in which it would be a duplicate. */
  @Nullable Index write(int row) {
    rules.check(row);
    Index violated = writer.update(before, after, row);
    if (violated == null
        && id != null
        && after[idPosition] != before[idPosition]
        && after[idPosition] instanceof LongVector values
        && !values.isNull(row)) {
      IdAssigner.noteStored(ids, id.type(), values.get(row));
    }
    return violated;
  }
}
