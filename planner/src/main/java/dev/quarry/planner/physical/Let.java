package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Keeps the definition's rows for the {@link WorkTableScan}s of that id, and returns the body's.
 */
public record Let(PhysicalPlan body, PhysicalPlan definition, int id) implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return body.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(body, definition);
  }

  @Override
  public double rows() {
    return body.rows();
  }
}
