package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.window.WindowCalls;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Adds the values of some window calls to each row.
 *
 * @param results one for each call
 */
public record LogicalWindow(LogicalPlan input, WindowCalls window, List<ColumnRef> results)
    implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return Plans.concat(input.output(), results);
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalWindow(newInputs.get(0), window, results);
  }

  @Override
  public List<? extends Expression> reads() {
    return window.reads();
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalWindow(input, window.map(change), results);
  }
}
