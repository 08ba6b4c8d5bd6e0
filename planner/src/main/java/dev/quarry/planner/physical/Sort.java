package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.SortKey;
import java.util.List;

/** Orders all rows. Rows that tie stay in the order in which they came. */
public record Sort(PhysicalPlan input, List<SortKey> keys) implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return input.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public double rows() {
    return input.rows();
  }
}
