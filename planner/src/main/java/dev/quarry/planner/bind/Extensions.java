package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.parser.Parser;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The subqueries and computed values that some expressions refer to as columns. They wait here
 * until the plan that they extend is known.
 */
final class Extensions {
  /** Each adds a level to the plan, and so counts as nesting. */
  private static final int MAX_STEPS = Parser.MAX_NESTING;

  /** Each step stands on a placeholder. */
  private final List<LogicalPlan> steps = new ArrayList<>();

  void addSubquery(
      LogicalPlan subquery, JoinType type, @Nullable Expression test, @Nullable ColumnRef mark) {
    add(new LogicalApply(LogicalValues.ONE_ROW, subquery, type, test, mark));
  }

  void addValue(ColumnRef column, Expression value) {
    add(Plans.extend(LogicalValues.ONE_ROW, Map.of(column, value)));
  }

  /** Takes out the steps that pass a test, and those that need their columns or the given ones. */
  Extensions splitOff(Predicate<LogicalPlan> test, Set<ColumnRef> columns) {
    Extensions later = new Extensions();
    Set<ColumnRef> late = new HashSet<>(columns);
    for (LogicalPlan step : steps) {
      if (test.test(step) || Plans.dependsOn(step, late)) {
        later.add(step);
        late.addAll(step.output());
      }
    }
    steps.removeIf(step -> Lists.anyMatch(later.steps, taken -> taken == step));
    return later;
  }

  void moveTo(Extensions other) {
    other.steps.addAll(steps);
    steps.clear();
  }

  Set<ColumnRef> output() {
    return steps.stream().flatMap(step -> step.output().stream()).collect(Collectors.toSet());
  }

  void add(LogicalPlan step) {
    if (steps.size() == MAX_STEPS) {
      throw new SqlException(ErrorCode.NESTING_TOO_DEEP, MAX_STEPS);
    }
    steps.add(step);
  }

  int size() {
    return steps.size();
  }

  /** Changes the steps' expressions, and returns every column that the steps then read. */
  Set<ColumnRef> rewrite(UnaryOperator<Expression> change) {
    steps.replaceAll(step -> step.rewrite(node -> node.mapExpressions(change)));
    Set<ColumnRef> read = new LinkedHashSet<>();
    steps.forEach(step -> read.addAll(Plans.outerColumns(step)));
    return read;
  }

  /** Puts the steps on a plan, and forgets them. */
  LogicalPlan attachTo(LogicalPlan input) {
    LogicalPlan plan = input;
    for (LogicalPlan step : steps) {
      plan =
          step instanceof LogicalProject value
              ? Plans.extend(plan, value.definitions())
              : step.withInputs(
                  Plans.concat(List.of(plan), step.inputs().subList(1, step.inputs().size())));
    }
    steps.clear();
    return plan;
  }

  boolean hasCorrelatedSubquery() {
    return Lists.anyMatch(
        steps,
        step -> step instanceof LogicalApply apply && !Plans.outerColumns(apply.right()).isEmpty());
  }
}
