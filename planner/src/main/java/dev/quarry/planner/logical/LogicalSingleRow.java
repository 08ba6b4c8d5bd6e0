package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.types.Lists;
import java.util.List;

/** The result of a scalar subquery: its one row, NULLs if it has none, and an error if more. */
public record LogicalSingleRow(LogicalPlan input) implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return Lists.map(input.output(), ColumnRef::asNullable);
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalSingleRow(newInputs.get(0));
  }
}
