package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * A row for each element of a JSON array, and none for NULL. An integer stands for the array of the
 * numbers from one to itself.
 *
 * @param output the element's position from one, then the element
 */
public record Unnest(Expression array, List<ColumnRef> output, double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
