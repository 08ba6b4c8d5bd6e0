package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of one index, and for a secondary index that does not cover the columns, the rows
 * that its entries name. It may return more rows than the ranges describe, so the conditions that
 * the ranges came from are always checked above it.
 *
 * @param ranges may overlap and be in any order; one without any bound reads the whole index. In a
 *     multi-valued index each starts with the same searches of the array, and goes on with the
 *     {@linkplain Index#withoutArray other parts}
 * @param output one for each of {@code columns}
 * @param columns any of the table's stored columns
 * @param partitions null if the table has none
 */
public record TableScan(
    Table table,
    String alias,
    Index index,
    List<IndexRange> ranges,
    List<Column> columns,
    List<ColumnRef> output,
    Order order,
    Locking locking,
    double rows,
    @Nullable PartitionChoice partitions)
    implements PhysicalPlan {
  /**
   * The order in which rows must come. It survives Calc, Limit, StreamAgg and Apply's left side.
   */
  public enum Order {
    /** Allows parallel reading, and the column copy. */
    ANY,
    FORWARD,
    BACKWARD
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
