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
  private final List<Column> columns;
  private final int[] positions;
  private final RowRules rules;
  private final RowRules.NullReport nulls;
  private final @Nullable Column id;
  private final Sequence ids;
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
    id = columns.stream().filter(Column::autoIncrement).findAny().orElse(null);
    ids = context.session.state(table).autoIncrement();
  }

  /**
   * Takes a batch of rows, and their new values from the chunk's columns at {@code first} and
   * after.
   */
  void prepare(Vector[] rows, Chunk values, int first) {
    before = rows;
    System.arraycopy(rows, 0, assigned, 0, assigned.length);
    for (int i = 0; i < positions.length; i++) {
      assigned[positions[i]] =
          RowRules.withoutNulls(columns.get(i), values.column(first + i), nulls);
    }
    System.arraycopy(assigned, 0, after, 0, after.length);
    rules.complete(values.size(), nulls);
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
        && after[positions[columns.indexOf(id)]] instanceof LongVector values
        && !values.isNull(row)) {
      IdAssigner.noteStored(ids, id.type(), values.get(row));
    }
    return violated;
  }
}
