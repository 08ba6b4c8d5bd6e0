package dev.quarry.planner.rewrite;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes each MIN and MAX of an indexed column from the first row in that column's order. */
final class MinMaxByIndex {
  /** Each is a read of its own, and may have to step over many rows that fail the conditions. */
  private static final int MAX_CALLS = 4;

  private MinMaxByIndex() {}

  static LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalAggregate aggregate)
        || !aggregate.keys().isEmpty()
        || (aggregate.calls().size() > 1 && !Plans.isDeterministic(aggregate))) {
      return node;
    }
    LogicalPlan all = null;
    for (int i = 0; i < aggregate.calls().size(); i++) {
      AggregateCall call = aggregate.calls().get(i);
      LogicalPlan row = firstRow(call, aggregate.input());
      if (row == null || i == MAX_CALLS) {
        return node;
      }
      LogicalPlan one =
          new LogicalAggregate(row, List.of(), List.of(call), List.of(aggregate.results().get(i)));
      all = all == null ? one : new LogicalJoin(all, one, JoinType.INNER, List.of(), null);
    }
    return all == null ? node : all;
  }

  /** The one row that decides a call, or null if no index gives it. */
  private static @Nullable LogicalPlan firstRow(AggregateCall call, LogicalPlan rows) {
    boolean max = call.function() == AggregateFunction.MAX;
    LogicalPlan input = rows;
    List<Expression> conditions = new ArrayList<>();
    if (input instanceof LogicalFilter filter) {
      conditions.addAll(filter.conditions());
      input = filter.input();
    }
    if (!(max || call.function() == AggregateFunction.MIN)
        || !(call.arguments().get(0) instanceof ColumnRef column)
        || !(input instanceof LogicalScan scan)
        || !isOrderedByIndex(scan, conditions, column)) {
      return null;
    }
    if (column.nullable()) {
      conditions.add(Expressions.not(Expressions.isNull(column)));
    }
    LogicalPlan sorted =
        new LogicalSort(Plans.filter(scan, conditions), List.of(new SortKey(column, max)));
    return new LogicalLimit(sorted, Constant.of(0), Constant.of(1));
  }

  private static boolean isOrderedByIndex(
      LogicalScan scan, List<Expression> conditions, ColumnRef column) {
    Set<ColumnRef> fixed = Restriction.fixedBy(conditions, Plans.outputSet(scan));
    for (Index index : scan.table().ordinaryIndexes()) {
      for (IndexPart part : index.parts()) {
        ColumnRef next = scan.outputFor(part.column());
        if (column.equals(next)) {
          return true;
        }
        if (!fixed.contains(next)) {
          break;
        }
      }
    }
    return false;
  }
}
