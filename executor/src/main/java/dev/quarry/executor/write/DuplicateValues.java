package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Insert;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.Set;
import java.util.function.Function;

/** Computes the values of ON DUPLICATE KEY UPDATE for one duplicate at a time. */
public final class DuplicateValues {
  private final ColumnChunk outer;
  private final boolean[] read;
  private final Operator query;
  private final ColumnChunk values;

  /**
   * Prepares the plan's operators.
   *
   * @param columnsRead those that the plan's values read
   * @param operators makes the operators of the plan's values, in a scope that has its outer
   *     columns
   */
  public DuplicateValues(
      Insert.OnDuplicate plan,
      Set<ColumnRef> columnsRead,
      Scope scope,
      Function<Scope, Operator> operators) {
    outer = new ColumnChunk(Scope.typesOf(plan.outer()));
    read = new boolean[outer.width()];
    for (int i = 0; i < read.length; i++) {
      read[i] = columnsRead.contains(plan.outer().get(i));
    }
    query = operators.apply(scope.withOuter(plan.outer(), outer));
    values = new ColumnChunk(Scope.typesOf(plan.values().output()));
  }

  /**
   * @param existing the stored columns of one row
   * @param inserted the first {@code width} columns of the input, as they would have been stored
   */
  Chunk compute(Vector[] existing, Vector[] inserted, int width, Chunk input, int row) {
    for (int i = 0; i < read.length; i++) {
      if (read[i]) {
        int position = i - existing.length;
        Vector target = outer.column(i);
        target.clear();
        if (position < 0) {
          target.append(existing[i], 0);
        } else {
          target.append(position < width ? inserted[position] : input.column(position), row);
        }
      }
    }
    values.clear();
    try {
      query.open();
      values.appendAll(requireNonNull(query.next(1)));
    } finally {
      query.close();
    }
    return values;
  }
}
