package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.window.WindowCalls;
import java.util.List;

/**
 * Computes window calls over an input that is sorted as they need.
 *
 * @param output the input's columns, then one for each call
 */
public record Window(PhysicalPlan input, WindowCalls window, List<ColumnRef> output)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(input);
  }

  @Override
  public double rows() {
    return input.rows();
  }
}
