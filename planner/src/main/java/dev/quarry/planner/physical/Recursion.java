package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Returns the anchor's rows, then those that the step makes of the last round's, until there are
 * none. Both have the output's types, position by position.
 *
 * @param id that of the step's {@link WorkTableScan}s
 */
public record Recursion(
    PhysicalPlan anchor,
    PhysicalPlan step,
    int id,
    boolean distinct,
    long maxRounds,
    List<ColumnRef> output,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(anchor, step);
  }
}
