package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.physical.LoadFile;
import java.util.List;

/** The lines of the file that LOAD DATA reads. */
public record LogicalFile(LoadFile file) implements LogicalPlan {
  @Override
  public List<ColumnRef> output() {
    return file.output();
  }
}
