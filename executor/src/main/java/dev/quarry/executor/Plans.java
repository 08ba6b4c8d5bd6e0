package dev.quarry.executor;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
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
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Questions that the executor asks of a whole plan. */
final class Plans {
  private Plans() {}

  /** Locks belong to the statement's thread, and volatile functions show the order of rows. */
  static boolean needsOneThread(PhysicalPlan plan) {
    return (plan instanceof TableScan scan && scan.locking().mode() != Locking.Mode.NONE)
        || plan instanceof Recursion
        || runsStatements(plan)
        || (!(plan instanceof Values)
            && !Lists.allMatch(expressions(plan), Expression::isDeterministic))
        || Lists.anyMatch(plan.inputs(), Plans::needsOneThread);
  }

  /** Whether the node itself calls a stored function. */
  static boolean runsStatements(PhysicalPlan plan) {
    return plan instanceof Values values
        ? Lists.anyMatch(values.tuples(), Plans::runStatements)
        : runStatements(expressions(plan));
  }

  private static boolean runStatements(List<Expression> expressions) {
    return Lists.anyMatch(
        expressions, each -> each.callsFunctionWith(ScalarFunction.Trait.RUNS_STATEMENTS));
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
  private static List<Expression> expressions(PhysicalPlan plan) {
    List<Expression> found = new ArrayList<>();
    if (plan instanceof TableScan scan) {
      scan.ranges().forEach(range -> found.addAll(range.values()));
      if (scan.partitions() != null) {
        scan.partitions().ranges().forEach(range -> found.addAll(range.values()));
      }
    } else if (plan instanceof Values values) {
      values.tuples().forEach(found::addAll);
    } else if (plan instanceof Calc calc) {
      found.addAll(calc.conditions());
      found.addAll(calc.projections());
    } else if (plan instanceof HashAgg aggregate) {
      found.addAll(aggregate.groupByItems());
      aggregate.aggFuncs().forEach(call -> found.addAll(call.arguments()));
    } else if (plan instanceof StreamAgg aggregate) {
      found.addAll(aggregate.groupByItems());
      aggregate.aggFuncs().forEach(call -> found.addAll(call.arguments()));
    } else if (plan instanceof HashJoin join) {
      List.of(join.leftKeys(), join.rightKeys(), join.conditions()).forEach(found::addAll);
    } else if (plan instanceof Apply apply && apply.test() != null) {
      found.add(apply.test());
    } else if (plan instanceof Unnest unnest) {
      found.add(unnest.array());
    } else if (plan instanceof Window window) {
      found.addAll(window.window().reads());
    } else if (plan instanceof Sort sort) {
      sort.keys().forEach(key -> found.add(key.expression()));
    } else if (plan instanceof TopN top) {
      top.keys().forEach(key -> found.add(key.expression()));
    }
    return found;
  }
}
