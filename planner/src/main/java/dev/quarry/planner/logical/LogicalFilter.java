package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows for which all conditions are true. A condition that may fail sees only the rows that
 * pass those before it.
 */
public record LogicalFilter(LogicalPlan input, List<Expression> conditions) implements LogicalPlan {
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
    return new LogicalFilter(newInputs.get(0), conditions);
  }

  @Override
  public List<? extends Expression> reads() {
    return conditions;
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalFilter(input, Lists.map(conditions, change));
  }
}
