package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * Skips some rows and stops after some more. Both numbers are integer constants or parameters.
 * Inside a {@link Pushdown} it skips nothing, and returns the first {@code offset + count} rows.
 */
public record Limit(PhysicalPlan input, Expression offset, Expression count, double rows)
    implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return input.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }
}
