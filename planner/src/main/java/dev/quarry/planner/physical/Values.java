package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * Rows given as expressions, each already of its column's type. One row of no columns is the input
 * of a SELECT without a table.
 */
public record Values(List<List<Expression>> tuples, List<ColumnRef> output)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }

  @Override
  public double rows() {
    return tuples.size();
  }
}
