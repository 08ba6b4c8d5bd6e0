package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Reads a table whose rows the engine computes.
 *
 * @param output one for each of {@code columns}
 */
public record SystemScan(Table table, List<Column> columns, List<ColumnRef> output, double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
