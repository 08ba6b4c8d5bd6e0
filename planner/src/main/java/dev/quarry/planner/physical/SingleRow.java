package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.types.Lists;
import java.util.List;

/** The result of a scalar subquery: its one row, NULLs if it has none, and error 1242 if more. */
public record SingleRow(PhysicalPlan input) implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return Lists.map(input.output(), ColumnRef::asNullable);
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public double rows() {
    return 1;
  }
}
