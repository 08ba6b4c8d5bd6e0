package dev.quarry.executor.write;

import dev.quarry.kv.Transaction;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** DELETE, from one table or from those of a join. */
public final class DeleteOperator extends WriteOperator {
  private final List<Part> parts = new ArrayList<>();

  /**
   * @param rereads whether the statement may have deleted or changed a row by the time that it
   *     comes to it
   */
  private record Part(Target target, int firstColumn, Vector[] columns, boolean rereads) {}

  public DeleteOperator(Delete plan, Operator input, WriteContext context) {
    super(input, plan.input(), plan.ignore(), context);
    int first = 0;
    for (WriteTarget target : plan.targets()) {
      int width = target.table().storedColumns().size();
      boolean cascadesBack =
          target.rules().values().stream()
              .flatMap(rules -> rules.children().stream())
              .anyMatch(reference -> reference.child() == target.table());
      parts.add(
          new Part(addTarget(target), first, new Vector[width], plan.joined() || cascadesBack));
      first += width;
    }
  }

  @Override
  void write(Chunk chunk) {
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      takeColumns(chunk, part.firstColumn, part.columns.length, part.columns);
    }
    for (int row = 0; row < chunk.size(); row++) {
      for (int i = 0; i < parts.size(); i++) {
        Part part = parts.get(i);
        Vector[] current =
            part.rereads ? part.target.writer.reread(part.columns, row) : part.columns;
        if (current != null) {
          delete(part.target, current, part.rereads ? 0 : row);
        }
      }
    }
    context.inputRows += chunk.size();
  }

  private void delete(Target target, Vector[] columns, int row) {
    target.fire(TriggerTime.BEFORE_DELETE, columns, columns);
    Transaction.Savepoint start = rowStart();
    try {
      target.writer.delete(columns, row);
      target.count(-1);
    } catch (SqlException failure) {
      skip(failure, start);
      return;
    }
    target.fire(TriggerTime.AFTER_DELETE, columns, columns);
  }

  @Override
  boolean mayFire(TriggerTime time) {
    return time.write().equals("DELETE");
  }
}
