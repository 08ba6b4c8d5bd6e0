package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * UNION ALL.
 *
 * @param sources for each input, its columns that fill the output, position by position
 */
public record LogicalUnion(
    List<LogicalPlan> inputs, List<List<ColumnRef>> sources, List<ColumnRef> output)
    implements LogicalPlan {
  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalUnion(newInputs, sources, output);
  }

  @Override
  public List<? extends Expression> reads() {
    return sources.stream().flatMap(List::stream).toList();
  }
}
