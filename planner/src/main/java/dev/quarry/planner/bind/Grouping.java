package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Dependencies;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.rewrite.OuterJoinSimplification;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the aggregation for a GROUP BY or a DISTINCT, and restates expressions in its terms. */
final class Grouping {
  private final LogicalPlan input;
  private final Set<ColumnRef> available;
  private final Set<ColumnRef> keys = new LinkedHashSet<>();
  private final Map<Expression, Expression> computedKeys = new HashMap<>();
  private final Set<ColumnRef> carried = new LinkedHashSet<>();
  private @Nullable Set<ColumnRef> determined;

  Grouping(LogicalPlan rows, List<Expression> keyValues, ColumnIds ids) {
    available = Plans.outputSet(rows);
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    for (Expression value : keyValues) {
      if (value instanceof ColumnRef column && available.contains(column)) {
        keys.add(column);
      } else if (!computedKeys.containsKey(value)) {
        Expression settled = Functions.settle(value);
        ColumnRef key = ids.temporary(settled);
        computed.put(key, settled);
        keys.add(key);
        if (!(value instanceof Constant)) {
          computedKeys.put(value, Functions.cast(key, value.type()));
          computedKeys.put(settled, key);
        }
      }
    }
    input = Plans.extend(rows, computed);
  }

  /** Makes restating replace an expression by another, which is in terms of the keys. */
  void define(Expression expression, Expression value) {
    computedKeys.put(expression, value);
  }

  /** For DISTINCT, and for groups that span many values of the keys as they were written. */
  void determineNothing() {
    determined = Set.of();
  }

  boolean isComputedKey(Expression expression) {
    return computedKeys.containsKey(expression);
  }

  /** Replaces the parts of an expression that are group keys by the keys' columns. */
  Expression restate(Expression expression) {
    Expression key = computedKeys.isEmpty() ? null : computedKeys.get(expression);
    if (key != null) {
      return key;
    }
    if (expression instanceof ColumnRef column) {
      // Without keys there is a row even for no input, and a carried column is then NULL.
      return keys.isEmpty() && available.contains(column) ? column.asNullable() : column;
    }
    return expression.withArguments(Lists.map(expression.arguments(), this::restate));
  }

  /**
   * Makes a column of the input that is not a key come out too, with the value of any row of the
   * group. Returns whether it is such a column.
   */
  boolean carry(ColumnRef column) {
    boolean needed = available.contains(column) && !keys.contains(column);
    if (needed) {
      carried.add(column);
    }
    return needed;
  }

  /** Whether a column is the same in all rows of a group. */
  boolean determines(ColumnRef column, Binding binding) {
    if (determined == null) {
      determined =
          Dependencies.asMySqlSees(
                  OuterJoinSimplification.apply(input),
                  (generated, scan) ->
                      Definitions.formula(generated, scan, binding.ids, binding.context))
              .determinedBy(keys);
    }
    return determined.contains(column);
  }

  LogicalPlan build(Map<AggregateCall, ColumnRef> aggregates) {
    List<AggregateCall> calls = new ArrayList<>(aggregates.keySet());
    carried.forEach(
        column ->
            calls.add(new AggregateCall(AggregateFunction.ANY_VALUE, List.of(column), false)));
    return new LogicalAggregate(
        input, List.copyOf(keys), calls, Plans.concat(aggregates.values(), carried));
  }
}
