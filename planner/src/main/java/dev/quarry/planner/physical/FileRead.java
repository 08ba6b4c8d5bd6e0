package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.files.FileTable;
import java.util.List;

/**
 * Reads a file as a table.
 *
 * @param positions for each column of the output, which of the file's it is
 */
public record FileRead(String path, FileTable file, List<Integer> positions, List<ColumnRef> output)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }

  @Override
  public double rows() {
    return (double) file.rows();
  }
}
