package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds its input's rows to a table.
 *
 * @param input has one column for each of the table's columns, with defaults filled in and values
 *     converted to the column's type. NULL in the auto-increment column asks for a new id.
 *     Generated columns are left to the write
 * @param listedRows those of a VALUES list, or 0 for any other source
 * @param ignore turns errors about a row into warnings, and skips duplicates
 * @param replace deletes the rows that a new row would duplicate
 */
public record Insert(
    PhysicalPlan input,
    WriteTarget target,
    int listedRows,
    boolean ignore,
    boolean replace,
    @Nullable OnDuplicate onDuplicate)
    implements PhysicalPlan {
  /**
   * ON DUPLICATE KEY UPDATE.
   *
   * @param values gives one row, with a new value for each of {@code assigned}. It may read the
   *     stored columns of the row that exists, the table's columns of the new row, and then any
   *     further columns of the input
   */
  public record OnDuplicate(RowQuery values, List<Column> assigned) {}

  public Table table() {
    return target.table();
  }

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
