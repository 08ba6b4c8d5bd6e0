package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * Adds its input's rows to a table.
 *
 * @param input has one column for each of the table's columns, with defaults filled in and values
 *     converted to the column's type. NULL in the auto-increment column asks for a new id
 * @param ignore turns errors about a row into warnings, and skips duplicates
 * @param replace deletes the rows that a new row would duplicate
 */
public record Insert(PhysicalPlan input, Table table, boolean ignore, boolean replace)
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
