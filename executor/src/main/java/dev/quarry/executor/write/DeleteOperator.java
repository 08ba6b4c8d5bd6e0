package dev.quarry.executor.write;

import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Delete;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;

/** DELETE. */
public final class DeleteOperator extends WriteOperator {
  private final Vector[] columns;

  public DeleteOperator(Delete plan, Operator input, WriteContext context) {
    super(input, plan.table(), context);
    columns = new Vector[table.storedColumns().size()];
  }

  @Override
  void write(Chunk chunk) {
    takeColumns(chunk, columns.length, columns);
    for (int row = 0; row < chunk.size(); row++) {
      writer.delete(columns, row);
    }
    context.inputRows += chunk.size();
    context.affectedRows += chunk.size();
    addedRows -= chunk.size();
  }
}
