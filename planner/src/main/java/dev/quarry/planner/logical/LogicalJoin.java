package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Matches rows of two independent inputs for which all conditions are true.
 *
 * @param mark the added column of a MARK join
 * @param output kept, since each join above would otherwise list it again
 */
public record LogicalJoin(
    LogicalPlan left,
    LogicalPlan right,
    JoinType type,
    List<Expression> conditions,
    @Nullable ColumnRef mark,
    List<ColumnRef> output)
    implements LogicalPlan {
  public LogicalJoin(
      LogicalPlan left,
      LogicalPlan right,
      JoinType type,
      List<Expression> conditions,
      @Nullable ColumnRef mark) {
    this(
        left,
        right,
        type,
        conditions,
        mark,
        Plans.joinOutput(type, left.output(), right.output(), mark));
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(left, right);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalJoin(newInputs.get(0), newInputs.get(1), type, conditions, mark);
  }

  @Override
  public List<? extends Expression> reads() {
    return conditions;
  }

  @Override
  public LogicalPlan mapExpressions(UnaryOperator<Expression> change) {
    return new LogicalJoin(left, right, type, Lists.map(conditions, change), mark, output);
  }
}
