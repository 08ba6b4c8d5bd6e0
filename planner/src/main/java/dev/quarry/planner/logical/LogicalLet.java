package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * Computes the rows of a common table expression once, for the {@link LogicalWorkTable}s of its id
 * in the body.
 *
 * @param columns the definition's columns that fill the work table
 */
public record LogicalLet(LogicalPlan body, LogicalPlan definition, List<ColumnRef> columns, int id)
    implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return body.output();
  }

  @Override
  public List<LogicalPlan> inputs() {
    return List.of(body, definition);
  }

  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalLet(newInputs.get(0), newInputs.get(1), columns, id);
  }

  @Override
  public List<? extends Expression> reads() {
    return columns;
  }
}
