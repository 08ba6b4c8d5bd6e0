package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A row for each element of a JSON array, with its position from one. An integer stands for the
 * array of the numbers from one to itself.
 */
public record LogicalUnnest(Expression array, ColumnRef ordinal, ColumnRef element)
    implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return List.of(ordinal, element);
  }

  @Override
  public List<? extends Expression> reads() {
    return List.of(array);
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalUnnest(change.apply(array), ordinal, element);
  }
}
