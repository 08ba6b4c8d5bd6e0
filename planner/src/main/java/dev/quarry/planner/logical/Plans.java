package dev.quarry.planner.logical;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds and inspects logical plans. */
public final class Plans {
  private Plans() {}

  /** Filters by any number of conditions, without repeats. */
  public static LogicalPlan filter(LogicalPlan input, Collection<Expression> conditions) {
    return conditions.isEmpty()
        ? input
        : new LogicalFilter(
            input,
            List.copyOf(conditions.size() == 1 ? conditions : new LinkedHashSet<>(conditions)));
  }

  /** Adds computed columns to all of the input's. */
  public static LogicalPlan extend(LogicalPlan input, Map<ColumnRef, Expression> added) {
    if (added.isEmpty()) {
      return input;
    }
    List<ColumnRef> passed = input.output();
    return new LogicalProject(
        input, concat(passed, added.values()), concat(passed, added.keySet()));
  }

  public static Set<ColumnRef> outputSet(LogicalPlan plan) {
    return new HashSet<>(plan.output());
  }

  /** The columns that a plan reads from enclosing queries. */
  public static Set<ColumnRef> outerColumns(LogicalPlan plan) {
    Set<ColumnRef> read = Expressions.columnsOf(plan.reads());
    for (LogicalPlan input : plan.inputs()) {
      read.addAll(outerColumns(input));
    }
    for (LogicalPlan input : plan.inputs()) {
      if (!read.isEmpty()) {
        input.output().forEach(read::remove);
      }
    }
    return read;
  }

  /** Whether a plan reads any of these columns of an enclosing query. */
  public static boolean dependsOn(LogicalPlan plan, Set<ColumnRef> outer) {
    return anyRead(plan, expression -> expression.readsAnyOf(outer));
  }

  /** Whether any node of a plan passes a test. */
  public static boolean holds(LogicalPlan plan, Predicate<LogicalPlan> test) {
    return test.test(plan) || Lists.anyMatch(plan.inputs(), input -> holds(input, test));
  }

  public static boolean isDeterministic(LogicalPlan plan) {
    return !anyRead(plan, expression -> !expression.isDeterministic());
  }

  private static boolean anyRead(LogicalPlan plan, Predicate<Expression> test) {
    return holds(plan, node -> Lists.anyMatch(node.reads(), test));
  }

  /** Which columns of a node's inputs are needed, if these of its own are. It may name more. */
  public static Set<ColumnRef> neededBelow(LogicalPlan node, Set<ColumnRef> needed) {
    Set<ColumnRef> below = Expressions.columnsOf(node.reads());
    if (!(node instanceof LogicalProject || node instanceof LogicalAggregate)) {
      below.addAll(needed);
    }
    if (node instanceof LogicalApply apply) {
      below.addAll(outerColumns(apply.right()));
    }
    return below;
  }

  public static List<ColumnRef> joinOutput(
      JoinType type, List<ColumnRef> left, List<ColumnRef> right, @Nullable ColumnRef mark) {
    return switch (type) {
      case INNER -> concat(left, right);
      case LEFT_OUTER -> concat(left, Lists.map(right, ColumnRef::asNullable));
      case SEMI, ANTI -> left;
      case MARK -> concat(left, List.of(requireNonNull(mark)));
    };
  }

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return List.copyOf(first.isEmpty() ? second : first);
    }
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return List.copyOf(both);
  }

  /** The values at the positions where {@code columns} holds one that is needed. */
  public static <T> List<T> keep(List<T> values, List<ColumnRef> columns, Set<ColumnRef> needed) {
    List<T> kept = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      if (needed.contains(columns.get(i))) {
        kept.add(values.get(i));
      }
    }
    return List.copyOf(kept);
  }

  /** The scans of a plan, from left to right. */
  public static List<LogicalScan> scans(LogicalPlan plan) {
    return plan instanceof LogicalScan scan
        ? List.of(scan)
        : plan.inputs().stream().flatMap(input -> scans(input).stream()).toList();
  }
}
