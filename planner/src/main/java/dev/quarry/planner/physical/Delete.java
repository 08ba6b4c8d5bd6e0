package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Removes rows that its input has locked.
 *
 * @param input has the stored columns of each target
 * @param joined whether the input is a join, in which a row may come many times, or be all NULL
 */
public record Delete(PhysicalPlan input, List<WriteTarget> targets, boolean joined, boolean ignore)
    implements PhysicalPlan {
  @Override
  public List<ColumnRef> output() {
    return List.of();
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public double rows() {
    return input.rows();
  }
}
