package dev.quarry.executor;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.Limit;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Recursion;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.StreamAgg;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.TopN;
import dev.quarry.planner.physical.Unnest;
import dev.quarry.planner.physical.Values;
import dev.quarry.planner.physical.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Questions that the executor asks of a whole plan. */
final class Plans {
  private Plans() {}

  /** Locks belong to the statement's thread, and volatile functions show the order of rows. */
  static boolean needsOneThread(PhysicalPlan plan) {
    return (plan instanceof TableScan scan && scan.locking().mode() != Locking.Mode.NONE)
        || plan instanceof Recursion
        || (!(plan instanceof Values) && !expressions(plan).allMatch(Expression::isDeterministic))
        || plan.inputs().stream().anyMatch(Plans::needsOneThread);
  }

  /** Whether the plan returns a table's rows with no filter or grouping. */
  static boolean isDump(PhysicalPlan plan) {
    boolean passesRows =
        plan instanceof Pushdown
            || plan instanceof Limit
            || (plan instanceof Calc calc && calc.conditions().isEmpty());
    return plan instanceof TableScan || (passesRows && isDump(plan.inputs().get(0)));
  }

  /** Whether something above may rely on the order of the plan's rows. */
  static boolean isOrdered(PhysicalPlan plan) {
    if (plan instanceof TableScan scan) {
      return scan.order() != TableScan.Order.ANY;
    }
    if (plan instanceof HashAgg || plan instanceof HashJoin || plan.inputs().isEmpty()) {
      return false;
    }
    return plan instanceof Sort || plan instanceof TopN || isOrdered(plan.inputs().get(0));
  }

  /** Every column that an expression anywhere in the plan reads. */
  static Set<ColumnRef> columnsRead(PhysicalPlan plan) {
    Set<ColumnRef> columns = new HashSet<>();
    expressions(plan).forEach(expression -> expression.addColumnsTo(columns));
    plan.inputs().forEach(input -> columns.addAll(columnsRead(input)));
    return columns;
  }

  /** The node's own expressions. */
  private static Stream<Expression> expressions(PhysicalPlan plan) {
    if (plan instanceof TableScan scan) {
      return scan.ranges().stream().flatMap(Plans::expressions);
    } else if (plan instanceof Values values) {
      return values.tuples().stream().flatMap(List::stream);
    } else if (plan instanceof Calc calc) {
      return Stream.concat(calc.conditions().stream(), calc.projections().stream());
    } else if (plan instanceof HashAgg aggregate) {
      return expressions(aggregate.groupByItems(), aggregate.aggFuncs());
    } else if (plan instanceof StreamAgg aggregate) {
      return expressions(aggregate.groupByItems(), aggregate.aggFuncs());
    } else if (plan instanceof HashJoin join) {
      return Stream.of(join.leftKeys(), join.rightKeys(), join.conditions()).flatMap(List::stream);
    } else if (plan instanceof Apply apply) {
      return Stream.ofNullable(apply.test());
    } else if (plan instanceof Unnest unnest) {
      return Stream.of(unnest.array());
    } else if (plan instanceof Window window) {
      return window.window().reads().stream();
    } else if (plan instanceof Sort sort) {
      return sort.keys().stream().map(SortKey::expression);
    } else if (plan instanceof TopN top) {
      return top.keys().stream().map(SortKey::expression);
    }
    return Stream.empty();
  }

  private static Stream<Expression> expressions(List<Expression> keys, List<AggregateCall> calls) {
    return Stream.concat(keys.stream(), calls.stream().flatMap(call -> call.arguments().stream()));
  }

  private static Stream<Expression> expressions(IndexRange range) {
    return Stream.concat(
        range.prefix().stream().flatMap(choices -> choices.values().stream()),
        Stream.concat(Stream.ofNullable(range.low()), Stream.ofNullable(range.high()))
            .map(IndexRange.Bound::value));
  }
}
