package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import java.util.List;

/**
 * Groups rows in a hash table. With no group items it returns exactly one row.
 *
 * <p>A complete aggregation runs on one thread, so a large one is split: a partial one on each
 * worker, and above it a final one with the same items and functions, which reads its input by
 * position and runs on each hash partition in parallel.
 *
 * @param output the group items, then each function's result, or if partial its state columns
 */
public record HashAgg(
    PhysicalPlan input,
    AggregateMode mode,
    List<Expression> groupByItems,
    List<AggregateCall> aggFuncs,
    List<ColumnRef> output,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }
}
