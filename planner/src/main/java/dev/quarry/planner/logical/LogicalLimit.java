package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/** LIMIT. Both numbers are integer constants or parameters. */
public record LogicalLimit(LogicalPlan input, Expression offset, Expression count)
    implements LogicalPlan {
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
    return new LogicalLimit(newInputs.get(0), offset, count);
  }
}
