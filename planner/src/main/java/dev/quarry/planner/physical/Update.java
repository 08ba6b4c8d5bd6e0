package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Changes rows that its input has locked.
 *
 * @param input has the table's stored columns with their old values, then a new value for each of
 *     {@code assigned}, converted to that column's type
 */
public record Update(PhysicalPlan input, Table table, List<Column> assigned, boolean ignore)
    implements PhysicalPlan {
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
