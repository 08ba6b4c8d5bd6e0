package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Dml;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.RowConversion;
import dev.quarry.planner.physical.TableRules;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds the SQL that a table's definition holds, for the statements that define, change and check
 * tables.
 */
public final class Definitions {
  private Definitions() {}

  /** Binds SQL over a row of the table. */
  public static Expression expression(String sql, Table table, PlanningContext context) {
    Binding binding = new Binding(context);
    return TargetBinder.stored(
        sql, FromBinder.scan(table, table.name(), Locking.NONE, binding.ids).fields(), binding);
  }

  /** What a row of the table must obey. */
  public static TableRules rules(Table table, PlanningContext context) {
    return new TargetBinder(table, new Binding(context)).target(false).rulesOf(table);
  }

  /** How a table's rows become those of a version of it that has other columns. */
  public static RowConversion conversion(Table from, Table to, PlanningContext context) {
    List<RowConversion.Step> steps = new ArrayList<>();
    LogicalPlan plan =
        InsertBinder.convert(from, to, Environment.of(new Binding(context), null, false));
    for (; plan instanceof LogicalProject step; plan = step.input()) {
      steps.add(0, new RowConversion.Step(step.input().output(), step.expressions()));
    }
    return new RowConversion(from, steps);
  }

  /** An INSERT into a table that is being created. */
  public static BoundStatement fill(Table table, Dml.Insert insert, Binding binding) {
    return binding.finish(
        new InsertBinder(
                Destination.of(table, binding),
                Environment.of(binding, binding.context.database(), false))
            .bind(insert));
  }

  /** The value that a column gets if it is given none. Its default must not read other columns. */
  public static Expression defaultOf(Column column, Table table, PlanningContext context) {
    return new TargetBinder(table, new Binding(context)).defaultOf(column, List.of());
  }

  /**
   * The expression of a generated column, over the columns of a scan and fresh ones for the rest.
   */
  public static Expression formula(
      Column column, LogicalScan scan, ColumnIds ids, PlanningContext context) {
    List<Field> row = new ArrayList<>();
    for (Field field : FromBinder.scan(scan.table(), scan.alias(), Locking.NONE, ids).fields()) {
      ColumnRef read = scan.outputFor(requireNonNull(field.origin()).column());
      row.add(read == null ? field : field.withValue(read));
    }
    return TargetBinder.stored(
        requireNonNull(column.generation()).sql(), row, new Binding(context));
  }
}
