package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Of the entries of a scan that agree in the first parts of its index, reads only the first, and
 * seeks past the rest.
 *
 * @param scan does not lock, is of a table without partitions, and reads those parts' columns
 * @param extremes whether to read those with the lowest and the highest value in the next part too
 */
public record LooseScan(TableScan scan, int parts, boolean extremes, double rows)
    implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return scan.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(scan);
  }
}
