package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * Keeps the rows for which all conditions are true, and computes columns from them.
 *
 * @param conditions tried in this order, each on the rows that are left
 * @param output one for each projection; a column that is passed on may keep its id
 */
public record Calc(
    PhysicalPlan input,
    List<Expression> conditions,
    List<Expression> projections,
    List<ColumnRef> output,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }
}
