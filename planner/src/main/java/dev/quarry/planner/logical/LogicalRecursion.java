package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * A recursive common table expression: the first input, then the second again and again.
 *
 * @param sources for each input, its columns that fill the output, position by position
 * @param id that of the work table, through which the second input reads the last round's rows
 */
public record LogicalRecursion(
    List<LogicalPlan> inputs,
    List<List<ColumnRef>> sources,
    List<ColumnRef> output,
    int id,
    boolean distinct,
    long maxRounds)
    implements LogicalPlan {
  @Override
  public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
    return new LogicalRecursion(newInputs, sources, output, id, distinct, maxRounds);
  }

  @Override
  public List<? extends Expression> reads() {
    return Plans.concat(sources.get(0), sources.get(1));
  }
}
