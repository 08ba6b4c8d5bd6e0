package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** ORDER BY. */
public record LogicalSort(LogicalPlan input, List<SortKey> keys) implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return input.output();
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalSort(newInputs.get(0), keys);
  }

  @Override
  public List<? extends Expression> reads() {
    return Lists.map(keys, SortKey::expression);
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalSort(input, Expressions.mapKeys(keys, change));
  }
}
