package dev.quarry.planner.choose;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.access.AccessPaths;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.logical.Dependencies;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.LooseScan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds an input for an aggregation that needs only a few rows of each group: one whose keys and
 * conditions are on the first parts of an index, and that takes at most MIN and MAX of the next.
 */
final class LooseScans {
  private final PhysicalPlanner planner;
  private final LogicalAggregate aggregate;
  private final LogicalScan scan;
  private final List<Expression> conditions;

  private LooseScans(PhysicalPlanner planner, LogicalAggregate aggregate) {
    this.planner = planner;
    this.aggregate = aggregate;
    scan = ScanPlanner.scanOf(aggregate.input());
    conditions = ScanPlanner.conditionsOf(aggregate.input());
  }

  /** The cheapest, or null if no index allows one. */
  static @Nullable Candidate inputFor(
      LogicalAggregate aggregate, Set<ColumnRef> needed, PhysicalPlanner planner) {
    if (aggregate.keys().isEmpty()
        || !ScanPlanner.isTableRead(aggregate.input())
        || !Lists.allMatch(aggregate.calls(), LooseScans::isExtreme)
        || !planner.context.isEnabled(Optimization.LOOSE_INDEX_SCAN)
        || planner.context.hasDistantStore()) {
      return null;
    }
    Candidate best = new LooseScans(planner, aggregate).cheapest();
    return best != null && aggregate.input() instanceof LogicalFilter filter
        ? planner.scans.calc(filter, best, needed)
        : best;
  }

  private static boolean isExtreme(AggregateCall call) {
    return (call.function() == AggregateFunction.MIN || call.function() == AggregateFunction.MAX)
        && call.arguments().get(0) instanceof ColumnRef;
  }

  private @Nullable Candidate cheapest() {
    // Only one row of those that compare equal is tested, so all must fare alike.
    if (scan.table().isSystem()
        || scan.table().partitioning() != null
        || !scan.searches().isEmpty()
        || scan.locking().mode() != Locking.Mode.NONE
        || !Plans.isDeterministic(aggregate)
        || !Lists.allMatch(conditions, Dependencies::respectsEquality)) {
      return null;
    }
    Candidate best = null;
    for (Index index : scan.table().ordinaryIndexes()) {
      Candidate candidate = index.visible() ? through(index) : null;
      best = candidate == null ? best : candidate.orCheaper(best);
    }
    return best;
  }

  private @Nullable Candidate through(Index index) {
    Set<ColumnRef> missing = new HashSet<>(Expressions.columnsOf(conditions));
    missing.addAll(aggregate.keys());
    missing.retainAll(scan.output());
    List<ColumnRef> prefix = new ArrayList<>();
    while (!missing.isEmpty()) {
      ColumnRef column = columnOf(index, prefix.size());
      if (column == null) {
        return null;
      }
      prefix.add(column);
      missing.remove(column);
    }
    ColumnRef next = columnOf(index, prefix.size());
    boolean extremes = !aggregate.calls().isEmpty();
    if (prefix.isEmpty()
        || !Lists.allMatch(aggregate.calls(), call -> call.arguments().get(0).equals(next))) {
      return null;
    }
    TableScan entries =
        new AccessPaths(scan, conditions, planner.estimator, planner.context).through(index);
    double groups =
        planner.estimator.rows(LogicalAggregate.distinct(scan, prefix))
            * Math.min(1, entries.rows() / planner.estimator.rows(scan));
    double seeks = Math.max(groups, entries.ranges().size()) * (extremes ? 2 : 1);
    return new Candidate(
        new LooseScan(entries, prefix.size(), extremes, Math.max(1, seeks)),
        (seeks + 1) * Costs.SEEK);
  }

  /** Null unless the index has such a part, which is a whole column that the scan reads. */
  private @Nullable ColumnRef columnOf(Index index, int position) {
    IndexPart part = position < index.parts().size() ? index.parts().get(position) : null;
    return part == null || part.isPrefix() ? null : scan.outputFor(part.column());
  }
}
