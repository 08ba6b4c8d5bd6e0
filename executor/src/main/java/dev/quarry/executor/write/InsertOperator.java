package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.Warning;
import dev.quarry.kv.Transaction;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Values;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, INSERT IGNORE, REPLACE and the writing half of LOAD DATA. */
public final class InsertOperator extends WriteOperator {
  private final Insert plan;
  private final PhysicalPlan source;
  private final Vector[] columns;
  private final @Nullable IdAssigner ids;
  private final int idPosition;
  private final LongVector assignedIds = new LongVector();
  private final LongVector rowIds = new LongVector();

  public InsertOperator(Insert plan, Operator input, WriteContext context) {
    super(input, plan.table(), context);
    this.plan = plan;
    if (plan.replace()) {
      writer.lockDuplicatesExclusively();
    }
    source = sourceOf(plan.input());
    columns = new Vector[table.storedColumns().size()];
    Column id = table.autoIncrementColumn();
    ids = id == null ? null : new IdAssigner(id, state.autoIncrement(), context, listedRows());
    idPosition = id == null ? -1 : table.position(id);
  }

  private static PhysicalPlan sourceOf(PhysicalPlan input) {
    return input instanceof Calc calc ? sourceOf(calc.input()) : input;
  }

  /** The rows of a VALUES list, or 0 for any other source. */
  private int listedRows() {
    return source instanceof Values values ? values.tuples().size() : 0;
  }

  @Override
  public void open() {
    if (ids != null) {
      ids.start();
    }
    super.open();
  }

  @Override
  void write(Chunk chunk) {
    takeColumns(chunk, table.columns().size(), columns);
    for (int i = 0; i < table.columns().size(); i++) {
      if (i != idPosition && columns[i].mayHaveNulls()) {
        Column column = table.columns().get(i);
        columns[i] = NullCheck.apply(column, columns[i], row -> reportNull(column, row));
      }
    }
    if (table.hasRowId()) {
      long first = state.rowIds().draw(chunk.size(), Long.MAX_VALUE);
      rowIds.clear();
      for (int row = 0; row < chunk.size(); row++) {
        rowIds.append(first + row);
      }
      columns[columns.length - 1] = rowIds;
    }
    if (ids != null) {
      writeWithIds(ids, chunk.size());
      return;
    }
    for (int row = 0; row < chunk.size(); row++) {
      writeRow(row);
    }
  }

  private void writeWithIds(IdAssigner assigner, int count) {
    LongVector given = (LongVector) columns[idPosition];
    columns[idPosition] = assignedIds;
    assignedIds.clear();
    for (int row = 0; row < count; row++) {
      boolean generated = assigner.asksForId(given, row);
      long id = generated ? assigner.peek() : given.get(row);
      assignedIds.append(id);
      if (writeRow(row)) {
        assigner.stored(id, generated);
      }
    }
  }

  private void reportNull(Column column, int row) {
    if (source instanceof LoadFile) {
      context.evaluation.warn(
          ErrorCode.NULL_LOADED_INTO_NOT_NULL, column.name(), context.inputRows + row + 1);
    } else if (plan.ignore()) {
      context.evaluation.report(Warning.Level.WARNING, ErrorCode.BAD_NULL, column.name());
    } else if (listedRows() == 1) {
      // A lone row fails whatever the sql_mode.
      throw new SqlException(ErrorCode.BAD_NULL, column.name());
    } else {
      context.evaluation.warn(ErrorCode.BAD_NULL, column.name());
    }
  }

  /** Returns whether the row was stored. */
  private boolean writeRow(int row) {
    context.inputRows++;
    if (plan.replace()) {
      replace(row);
    } else {
      Transaction.Savepoint rowStart = plan.ignore() ? transaction.savepoint() : null;
      Index violated = writer.insert(columns, row);
      if (violated != null) {
        reject(violated, columns, row, rowStart);
        return false;
      }
    }
    context.affectedRows++;
    addedRows++;
    return true;
  }

  private void replace(int row) {
    while (true) {
      Transaction.Savepoint rowStart = transaction.savepoint();
      Index violated = writer.insert(columns, row);
      if (violated == null) {
        return;
      }
      transaction.rollbackTo(rowStart);
      Vector[] rival = writer.readRival(violated, columns, row);
      // At the last unique key MySQL updates in place, and does not count a row that stays the
      // same.
      if (!isLastUnique(violated) || writer.differ(rival, 0, columns, row)) {
        context.affectedRows++;
        context.duplicates++;
      }
      writer.delete(rival, 0);
      addedRows--;
    }
  }

  private boolean isLastUnique(Index index) {
    List<Index> indexes = table.indexes();
    return indexes.stream().skip(indexes.indexOf(index) + 1L).noneMatch(Index::isUnique);
  }
}
