package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import java.util.List;

/**
 * A sort and a {@link Limit} that keeps only the rows that can still be among the first. Inside a
 * {@link Pushdown} it skips nothing, and returns the first {@code offset + count} rows.
 */
public record TopN(
    PhysicalPlan input, List<SortKey> keys, Expression offset, Expression count, double rows)
    implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return input.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }
}
