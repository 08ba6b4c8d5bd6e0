package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.EquiKey;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns an Apply into a join, by lifting out of the subquery the conditions that read the outer
 * row. An Apply whose conditions cannot be lifted stays, and is run row by row.
 */
final class Decorrelation {
  /** A plan that no longer reads the outer row, and the conditions that its rows must yet pass. */
  private record Lifted(LogicalPlan plan, List<Expression> conditions) {}

  private final ColumnIds ids;

  Decorrelation(ColumnIds ids) {
    this.ids = ids;
  }

  LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalApply apply)) {
      return node;
    }
    Expression test = apply.test();
    if (test != null && test.nullable()) {
      return node; // a join's mark cannot be unknown
    }
    Set<ColumnRef> outer = Plans.outputSet(apply.left());
    if (Plans.dependsOn(apply.right(), outer)) {
      if (!Plans.isDeterministic(apply.right())) {
        return node;
      }
      if (apply.type() == JoinType.INNER) {
        LogicalPlan joined = scalarAggregate(apply.left(), apply.right(), outer);
        return joined == null ? node : joined;
      }
    }
    Lifted right = lift(apply.right(), outer);
    if (right == null) {
      return node;
    }
    List<Expression> tests = test == null ? List.of() : Expressions.conjuncts(test);
    return new LogicalJoin(
        apply.left(),
        right.plan,
        apply.type(),
        Plans.concat(right.conditions, tests),
        apply.mark());
  }

  /**
   * Joins the left rows with the subquery's aggregates, grouped by what it compared with them. A
   * left row without a group gets the aggregates of no rows: NULL, but 0 for COUNT.
   */
  private @Nullable LogicalPlan scalarAggregate(
      LogicalPlan left, LogicalPlan subquery, Set<ColumnRef> outer) {
    if (subquery instanceof LogicalProject project) {
      LogicalPlan joined = scalarAggregate(left, project.input(), outer);
      return joined == null ? null : Plans.extend(joined, project.definitions());
    }
    if (!(subquery instanceof LogicalAggregate aggregate) || !aggregate.keys().isEmpty()) {
      return null;
    }
    List<ColumnRef> results = new ArrayList<>(aggregate.results());
    Map<ColumnRef, Expression> counts = new LinkedHashMap<>();
    for (int i = 0; i < results.size(); i++) {
      AggregateCall call = aggregate.calls().get(i);
      if (!call.nullable()) {
        ColumnRef count = ids.resultOf(call);
        List<Expression> orZero = List.of(count.asNullable(), call.emptyValue());
        counts.put(
            results.set(i, count), new SpecialForm(SpecialForm.Form.COALESCE, orZero, call.type()));
      }
    }
    Lifted groups =
        liftOverGroups(
            new LogicalAggregate(aggregate.input(), List.of(), aggregate.calls(), results), outer);
    return groups == null
        ? null
        : Plans.extend(
            new LogicalJoin(left, groups.plan, JoinType.LEFT_OUTER, groups.conditions, null),
            counts);
  }

  private @Nullable Lifted lift(LogicalPlan node, Set<ColumnRef> outer) {
    if (!Plans.dependsOn(node, outer)) {
      return new Lifted(node, List.of());
    }
    if (node instanceof LogicalFilter filter) {
      Lifted input = lift(filter.input(), outer);
      return input == null ? null : liftConditions(input, filter.conditions(), outer);
    }
    if (node instanceof LogicalJoin join && join.type() == JoinType.INNER) {
      Lifted left = lift(join.left(), outer);
      Lifted right = lift(join.right(), outer);
      if (left == null || right == null) {
        return null;
      }
      LogicalPlan product = new LogicalJoin(left.plan, right.plan, JoinType.INNER, List.of(), null);
      Lifted both = new Lifted(product, Plans.concat(left.conditions, right.conditions));
      return liftConditions(both, join.conditions(), outer);
    }
    if (node instanceof LogicalAggregate aggregate && !aggregate.keys().isEmpty()) {
      return liftOverGroups(aggregate, outer);
    }
    boolean rowByRow =
        node instanceof LogicalProject
            || node instanceof LogicalSort
            || node instanceof LogicalJoin
            || node instanceof LogicalApply;
    return rowByRow ? liftFromFirstInput(node, outer) : null;
  }

  private static Lifted liftConditions(
      Lifted input, List<Expression> conditions, Set<ColumnRef> outer) {
    List<Expression> lifted = new ArrayList<>(input.conditions);
    List<Expression> local = new ArrayList<>();
    conditions.forEach(each -> (each.readsAnyOf(outer) ? lifted : local).add(each));
    return new Lifted(Plans.filter(input.plan, local), lifted);
  }

  private @Nullable Lifted liftFromFirstInput(LogicalPlan node, Set<ColumnRef> outer) {
    Lifted first = lift(node.inputs().get(0), outer);
    if (first == null) {
      return null;
    }
    List<LogicalPlan> inputs = new ArrayList<>(node.inputs());
    inputs.set(0, first.plan);
    LogicalPlan rebuilt =
        node instanceof LogicalProject project
            ? Plans.extend(first.plan, project.definitions())
            : node.withInputs(inputs);
    return Plans.dependsOn(rebuilt, outer) ? null : new Lifted(rebuilt, first.conditions);
  }

  /**
   * An equality with the outer row passes a grouping if its inner operand becomes a key: each outer
   * row then picks exactly the groups that it would have formed.
   */
  private @Nullable Lifted liftOverGroups(LogicalAggregate aggregate, Set<ColumnRef> outer) {
    Lifted input = lift(aggregate.input(), outer);
    if (input == null) {
      return null;
    }
    Set<ColumnRef> inner = Plans.outputSet(input.plan);
    Set<ColumnRef> keys = new LinkedHashSet<>(aggregate.keys());
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    List<Expression> conditions = new ArrayList<>();
    for (Expression condition : input.conditions) {
      if (!condition.readsAnyOf(inner)) {
        conditions.add(condition); // keeps all groups or none
        continue;
      }
      EquiKey equality = EquiKey.of(condition, outer, inner);
      if (equality == null) {
        return null;
      }
      ColumnRef key;
      if (equality.right() instanceof ColumnRef column && !aggregate.results().contains(column)) {
        key = column;
      } else {
        key = ids.temporary(equality.right());
        computed.put(key, equality.right());
      }
      keys.add(key);
      conditions.add(Functions.call("=", equality.left(), key));
    }
    LogicalPlan grouped =
        new LogicalAggregate(
            Plans.extend(input.plan, computed),
            List.copyOf(keys),
            aggregate.calls(),
            aggregate.results());
    return Plans.dependsOn(grouped, outer) ? null : new Lifted(grouped, conditions);
  }
}
