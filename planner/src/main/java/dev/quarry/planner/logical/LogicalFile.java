package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.physical.PhysicalPlan;
import java.util.List;

/** The rows of a file, for LOAD DATA or FILE(). There is only one way to read them. */
public record LogicalFile(PhysicalPlan file) implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return file.output();
  }
}
