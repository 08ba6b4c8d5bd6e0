package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import java.util.List;

/**
 * Groups rows that arrive with equal group items next to each other, and keeps their order. With no
 * group items it returns exactly one row.
 *
 * @param output the group items, then each function's result
 * @param parallel the input is a fragment that filters a table, whose key starts with the one group
 *     item. It is read in any order, and none is kept
 */
public record StreamAgg(
    PhysicalPlan input,
    List<Expression> groupByItems,
    List<AggregateCall> aggFuncs,
    List<ColumnRef> output,
    double rows,
    boolean parallel)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }
}
