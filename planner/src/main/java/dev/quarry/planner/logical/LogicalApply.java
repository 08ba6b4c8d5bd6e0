package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs the right side for each left row, whose columns it may read. Every subquery is bound to
 * this.
 *
 * @param test for MARK only: the mark is the three-valued OR of it over the right rows. Without
 *     one, the mark says whether there are any
 */
public record LogicalApply(
    LogicalPlan left,
    LogicalPlan right,
    JoinType type,
    @Nullable Expression test,
    @Nullable ColumnRef mark)
    implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return Plans.joinOutput(type, left.output(), right.output(), mark);
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(left, right);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalApply(newInputs.get(0), newInputs.get(1), type, test, mark);
  }

  @Override
  public List<? extends Expression> reads() {
    return test == null ? List.of() : List.of(test);
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalApply(left, right, type, test == null ? null : change.apply(test), mark);
  }
}
