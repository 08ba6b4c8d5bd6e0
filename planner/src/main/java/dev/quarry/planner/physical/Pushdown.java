package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Marks the part of a plan that the coprocessor runs beside the data: a {@link TableScan} that does
 * not lock, under any chain of {@link Calc}, partial {@link HashAgg}, {@link TopN} and {@link
 * Limit}.
 *
 * <p>The fragment runs once for each share of the data, so a top-N or limit in it has no offset and
 * is repeated above. Only a scan that is pushed down can use the column copy.
 */
public record Pushdown(PhysicalPlan fragment) implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return fragment.output();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(fragment);
  }

  @Override
  public double rows() {
    return fragment.rows();
  }
}
