package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Removes rows that its input has locked.
 *
 * @param input has the table's stored columns
 */
public record Delete(PhysicalPlan input, Table table) implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return List.of();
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
