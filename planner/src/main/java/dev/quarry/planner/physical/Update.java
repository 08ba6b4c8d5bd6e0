package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Changes rows that its input has locked.
 *
 * @param input has for each change the table's stored columns with their old values, then a new
 *     value for each assigned column, converted to that column's type, then any other columns that
 *     the check of a view reads
 * @param joined whether the input is a join, in which a row may come many times, or be all NULL
 */
public record Update(PhysicalPlan input, List<Change> changes, boolean joined, boolean ignore)
    implements PhysicalPlan {
  /** The columns of one table that get new values. */
  public record Change(WriteTarget target, List<Column> assigned) {}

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
