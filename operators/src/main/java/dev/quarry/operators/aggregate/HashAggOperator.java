package dev.quarry.operators.aggregate;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/** Groups one lane's rows in a table. Groups come out in order of first appearance. */
public final class HashAggOperator implements Operator {
  private final Operator input;
  private final Aggregation aggregation;
  private final Projection inputs;
  private final EvaluationContext context;
  private final Reservation reservation;
  private GroupTable table;
  private GroupStates groups;
  private boolean consumed;
  private int position;

  public HashAggOperator(
      Operator input, Aggregation aggregation, Scope scope, MemoryBudget memory) {
    this.input = input;
    this.aggregation = aggregation;
    inputs = aggregation.inputs(scope);
    context = scope.context();
    reservation = new Reservation(memory);
    table = new GroupTable(aggregation.keyTypes());
    groups = new GroupStates(aggregation, context);
  }

  @Override
  public void open() {
    consumed = false;
    position = 0;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!consumed) {
      consume();
      consumed = true;
    }
    int count = Math.min(Chunk.CAPACITY, groups.count() - position);
    if (count == 0) {
      return null;
    }
    context.checkCancelled();
    position += count;
    return groups.output(position - count, count);
  }

  private void consume() {
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      Chunk rows = inputs.apply(chunk);
      int[] groupOfRow = table.findOrAdd(rows);
      groups.addGroups(rows, table.newRows(), table.newRowCount());
      groups.accumulate(rows, groupOfRow);
      reservation.cover(table.retainedBytes() + groups.retainedBytes());
    }
    if (groups.count() == 0 && aggregation.groupByItems().isEmpty()) {
      groups.addOnlyGroup();
    }
  }

  @Override
  public void close() {
    input.close();
    if (reservation.release()) {
      table = new GroupTable(aggregation.keyTypes());
      groups = new GroupStates(aggregation, context);
    }
    table.clear();
    groups.clear();
  }
}
