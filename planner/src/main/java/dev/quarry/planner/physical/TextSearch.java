package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Gives the rows of a scan their relevance in some searches, which is zero for a row that is not
 * found.
 *
 * @param scan reads the clustered key's columns, and perhaps others
 * @param drives whether only the rows that the first search finds are read, the most relevant
 *     first, in place of the scan's ranges
 * @param output the scan's columns, and then one for each search
 */
public record TextSearch(
    TableScan scan, List<Search> searches, boolean drives, List<ColumnRef> output)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(scan);
  }

  @Override
  public double rows() {
    return scan.rows();
  }
}
