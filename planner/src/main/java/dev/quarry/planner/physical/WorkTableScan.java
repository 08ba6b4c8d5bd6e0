package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Reads the rows of the enclosing {@link Let} with that id, or the last round's of the {@link
 * Recursion}.
 */
public record WorkTableScan(int id, List<ColumnRef> output, double rows) implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
