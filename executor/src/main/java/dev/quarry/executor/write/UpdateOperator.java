package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.Warning;
import dev.quarry.kv.Transaction;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Update;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** UPDATE and UPDATE IGNORE. */
public final class UpdateOperator extends WriteOperator {
  private final Update plan;
  private final int[] assignedPositions;
  private final Vector[] before;
  private final Vector[] after;
  private final @Nullable Column assignedId;

  public UpdateOperator(Update plan, Operator input, WriteContext context) {
    super(input, plan.table(), context);
    this.plan = plan;
    assignedPositions = plan.assigned().stream().mapToInt(table::position).toArray();
    before = new Vector[table.storedColumns().size()];
    after = new Vector[before.length];
    assignedId = plan.assigned().stream().filter(Column::autoIncrement).findAny().orElse(null);
  }

  @Override
  void write(Chunk chunk) {
    takeColumns(chunk, before.length, before);
    takeColumns(chunk, before.length, after);
    for (int i = 0; i < assignedPositions.length; i++) {
      Column column = plan.assigned().get(i);
      after[assignedPositions[i]] =
          NullCheck.apply(column, chunk.column(before.length + i), row -> reportNull(column));
    }
    for (int row = 0; row < chunk.size(); row++) {
      context.inputRows++;
      if (writer.differ(before, row, after, row)) {
        writeRow(row);
      }
    }
  }

  private void reportNull(Column column) {
    if (plan.ignore()) {
      context.evaluation.report(Warning.Level.WARNING, ErrorCode.BAD_NULL, column.name());
    } else {
      context.evaluation.warn(ErrorCode.BAD_NULL, column.name());
    }
  }

  private void writeRow(int row) {
    Transaction.Savepoint rowStart = plan.ignore() ? transaction.savepoint() : null;
    Index violated = writer.update(before, after, row);
    if (violated != null) {
      reject(violated, after, row, rowStart);
      return;
    }
    context.affectedRows++;
    if (assignedId != null
        && after[table.position(assignedId)] instanceof LongVector ids
        && !ids.isNull(row)) {
      IdAssigner.noteStored(state.autoIncrement(), assignedId.type(), ids.get(row));
    }
  }
}
