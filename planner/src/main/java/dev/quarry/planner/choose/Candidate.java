package dev.quarry.planner.choose;

import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.Lists;
import org.jspecify.annotations.Nullable;

/** A physical plan with its estimated cost, in the units of {@link Costs}. */
public record Candidate(PhysicalPlan plan, double cost) {
  /** A plan that was built on this one, at some further cost. */
  Candidate then(PhysicalPlan above, double addedCost) {
    return new Candidate(above, cost + addedCost);
  }

  /** The cheaper of the two; this one if they tie. */
  public Candidate orCheaper(@Nullable Candidate other) {
    return other != null && other.cost < cost ? other : this;
  }

  double rows() {
    return plan.rows();
  }

  /** See {@link PlannedStatement#brief}. */
  public boolean isBrief() {
    return cost <= Costs.SMALL_STATEMENT && readsOnlyTables(plan);
  }

  /** See {@link PlannedStatement#small}. */
  public boolean isSmall() {
    return isBrief() && readsOnlyRanges(plan);
  }

  private static boolean readsOnlyTables(PhysicalPlan node) {
    for (PhysicalPlan input : node.inputs()) {
      if (!readsOnlyTables(input)) {
        return false;
      }
    }
    return !(node instanceof SystemScan || node instanceof LoadFile || node instanceof FileRead);
  }

  private static boolean readsOnlyRanges(PhysicalPlan node) {
    if (node instanceof TableScan scan) {
      return scan.order() != TableScan.Order.ANY || !scan.ranges().contains(IndexRange.ALL);
    }
    return !(node instanceof Pushdown) && Lists.allMatch(node.inputs(), Candidate::readsOnlyRanges);
  }
}
