package dev.quarry.planner.logical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.physical.Locking;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a table.
 *
 * @param output one for each of {@code columns}
 */
public record LogicalScan(
    Table table, String alias, List<Column> columns, List<ColumnRef> output, Locking locking)
    implements LogicalPlan {
  /** The output that holds a column, or null if the scan does not read it. */
  public @Nullable ColumnRef outputFor(Column column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).id() == column.id()) {
        return output.get(i);
      }
    }
    return null;
  }

  public LogicalScan withLocking(Locking newLocking) {
    return new LogicalScan(table, alias, columns, output, newLocking);
  }
}
