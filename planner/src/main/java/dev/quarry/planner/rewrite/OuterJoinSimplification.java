package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Nulls;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes an outer join an inner one when a condition above it would drop every padded row. */
public final class OuterJoinSimplification {
  private OuterJoinSimplification() {}

  public static LogicalPlan apply(LogicalPlan plan) {
    return simplify(plan, Set.of());
  }

  /** Rows with NULL in any of the {@code rejected} columns make no difference to the answer. */
  private static LogicalPlan simplify(LogicalPlan node, Set<ColumnRef> rejected) {
    if (node instanceof LogicalJoin join) {
      return simplifyJoin(join, rejected);
    }
    Set<ColumnRef> below = new HashSet<>();
    if (node instanceof LogicalFilter filter) {
      below.addAll(rejected);
      filter.conditions().forEach(condition -> below.addAll(Nulls.rejectedBy(condition)));
    } else if (node instanceof LogicalProject project) {
      Plans.keep(project.expressions(), project.output(), rejected)
          .forEach(expression -> below.addAll(Nulls.nullingColumns(expression)));
    } else if (node instanceof LogicalAggregate aggregate) {
      aggregate.keys().stream().filter(rejected::contains).forEach(below::add);
    } else if (node instanceof LogicalSort) {
      below.addAll(rejected);
    } else if (node instanceof LogicalApply apply) {
      return apply.withInputs(List.of(simplify(apply.left(), rejected), apply(apply.right())));
    }
    return node.mapInputs(input -> simplify(input, below));
  }

  private static LogicalPlan simplifyJoin(LogicalJoin join, Set<ColumnRef> rejected) {
    JoinType type = join.type();
    if (type == JoinType.LEFT_OUTER && Lists.anyMatch(join.right().output(), rejected::contains)) {
      type = JoinType.INNER;
    }
    Set<ColumnRef> withConditions = new HashSet<>(rejected);
    join.conditions().forEach(condition -> withConditions.addAll(Nulls.rejectedBy(condition)));
    boolean keepsUnmatched = type != JoinType.INNER && type != JoinType.SEMI;
    return new LogicalJoin(
        simplify(join.left(), keepsUnmatched ? rejected : withConditions),
        simplify(join.right(), withConditions),
        type,
        join.conditions(),
        join.mark());
  }
}
