package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes an outer join an inner one when a condition above it would drop every padded row. */
final class OuterJoinSimplification {
  private OuterJoinSimplification() {}

  static LogicalPlan apply(LogicalPlan plan) {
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
      filter.conditions().forEach(condition -> below.addAll(rejectedBy(condition)));
    } else if (node instanceof LogicalProject project) {
      Plans.keep(project.expressions(), project.output(), rejected)
          .forEach(expression -> below.addAll(nullingColumns(expression)));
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
    if (type == JoinType.LEFT_OUTER
        && join.right().output().stream().anyMatch(rejected::contains)) {
      type = JoinType.INNER;
    }
    Set<ColumnRef> withConditions = new HashSet<>(rejected);
    join.conditions().forEach(condition -> withConditions.addAll(rejectedBy(condition)));
    boolean keepsUnmatched = type != JoinType.INNER && type != JoinType.SEMI;
    return new LogicalJoin(
        simplify(join.left(), keepsUnmatched ? rejected : withConditions),
        simplify(join.right(), withConditions),
        type,
        join.conditions(),
        join.mark());
  }

  /** The columns that keep a condition from being true when any of them is NULL. */
  private static Set<ColumnRef> rejectedBy(Expression condition) {
    List<Expression> arguments = condition.arguments();
    boolean all = Expressions.isForm(condition, SpecialForm.Form.AND);
    if (all || Expressions.isForm(condition, SpecialForm.Form.OR)) {
      Set<ColumnRef> columns = rejectedBy(arguments.get(0));
      for (Expression term : arguments.subList(1, arguments.size())) {
        if (all) {
          columns.addAll(rejectedBy(term));
        } else {
          columns.retainAll(rejectedBy(term));
        }
      }
      return columns;
    }
    boolean isNotNull =
        Expressions.isCall(condition, "not")
            && Expressions.isForm(arguments.get(0), SpecialForm.Form.IS_NULL);
    return nullingColumns(isNotNull ? arguments.get(0).arguments().get(0) : condition);
  }

  /** The columns that make an expression NULL when any of them is. */
  private static Set<ColumnRef> nullingColumns(Expression expression) {
    Set<ColumnRef> columns = new HashSet<>();
    if (expression instanceof ColumnRef column) {
      columns.add(column);
    } else if (Expressions.isForm(expression, SpecialForm.Form.IN)) {
      columns.addAll(nullingColumns(expression.arguments().get(0)));
    } else if (expression instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.NULL_ON_NULL)) {
      call.arguments().forEach(argument -> columns.addAll(nullingColumns(argument)));
    }
    return columns;
  }
}
