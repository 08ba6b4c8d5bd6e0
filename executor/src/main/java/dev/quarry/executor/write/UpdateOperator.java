package dev.quarry.executor.write;

import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.Update;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.function.Function;

/** UPDATE of one table. */
public final class UpdateOperator extends WriteOperator {
  private final Target target;
  private final RowUpdater updater;
  private final Vector[] before;

  public UpdateOperator(
      Update plan,
      Operator input,
      Function<RowQuery, RowQueryRunner> runners,
      WriteContext context) {
    super(input, plan.input(), plan.ignore(), context);
    Update.Change change = plan.changes().get(0);
    target = addTarget(change.target(), runners);
    updater = target.updater(change.assigned());
    before = new Vector[target.table.storedColumns().size()];
  }

  @Override
  void write(Chunk chunk) {
    takeColumns(chunk, 0, before.length, before);
    updater.prepare(before, chunk, before.length);
    for (int row = 0; row < chunk.size(); row++) {
      context.inputRows++;
      target.update(updater, row);
    }
  }

  @Override
  boolean mayFire(TriggerTime time) {
    return time.write().equals("UPDATE");
  }
}
