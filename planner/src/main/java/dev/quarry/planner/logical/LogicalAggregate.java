package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One row for each group, or exactly one row if there are no keys.
 *
 * @param keys columns of the input, which keep their ids
 * @param results one for each call. ANY_VALUE of a column may keep that column's id
 */
public record LogicalAggregate(
    LogicalPlan input, List<ColumnRef> keys, List<AggregateCall> calls, List<ColumnRef> results)
    implements LogicalPlan {
  /** Removes duplicate rows. */
  public static LogicalAggregate distinct(LogicalPlan input, List<ColumnRef> keys) {
    return new LogicalAggregate(input, keys, List.of(), List.of());
  }

  @Override
  public List<ColumnRef> output() {
    return Plans.concat(keys, results);
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalAggregate(newInputs.get(0), keys, calls, results);
  }

  @Override
  public List<? extends Expression> reads() {
    List<Expression> reads = new ArrayList<>(keys);
    calls.forEach(call -> reads.addAll(call.arguments()));
    return reads;
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalAggregate(
        input,
        keys,
        Lists.map(calls, call -> call.withArguments(Lists.map(call.arguments(), change))),
        results);
  }
}
