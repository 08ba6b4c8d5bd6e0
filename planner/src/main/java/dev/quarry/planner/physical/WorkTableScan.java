package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/** Reads the last round's rows of the enclosing {@link Recursion} with that id. */
public record WorkTableScan(int id, List<ColumnRef> output, double rows) implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
