package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds LOAD DATA: the fields of a file, made into rows of all the table's columns. */
final class LoadBinder {
  /** A file's size is not known beforehand, and most are large. */
  private static final double ASSUMED_FILE_ROWS = 1_000_000;

  private static final long MAX_FIELD_BYTES = 0xffff_ffffL;

  private LoadBinder() {}

  static BoundStatement bind(Dml.LoadData load, Environment environment) {
    if (!load.local()) {
      throw SqlException.notSupported("LOAD DATA without LOCAL");
    }
    Dml.FileFormat format = load.format();
    if (format.fieldTerminator().isEmpty()) {
      throw SqlException.notSupported("LOAD DATA with fields of fixed width");
    }
    Binding binding = environment.binding();
    Table table = binding.tableToWrite(load.table(), "LOAD");
    TargetBinder target = new TargetBinder(table, binding);
    NewRow row = new NewRow(table, target, InsertBinder.rowBlock(table, environment));
    List<Expr> receivers =
        !load.columns().isEmpty()
            ? load.columns()
            : table.visibleColumns().stream()
                .<Expr>map(column -> new Expr.Name(null, null, column.name()))
                .toList();
    List<ColumnRef> fields = new ArrayList<>();
    Map<Integer, String> fillers = new HashMap<>();
    for (Expr receiver : receivers) {
      Column column =
          receiver instanceof Expr.Name name ? InsertBinder.columnNamed(name, table) : null;
      Collation collation =
          column != null && column.type().kind().isString()
              ? column.type().collation()
              : Collation.UTF8MB4_0900_AI_CI;
      ColumnRef field =
          binding.ids.create(
              "field", SqlType.string(TypeKind.TEXT, MAX_FIELD_BYTES, collation), true);
      if (column == null) {
        binding.loadedVariables.put(((Expr.UserVariable) receiver).name(), field);
      } else if (column.generation() == null) {
        row.set(column, field);
        // MySQL clears the value of a missing field, but leaves it NULL if the default is.
        if (!column.nullable() || column.defaultSql() != null) {
          fillers.put(
              fields.size(),
              ValueText.toString(Constant.zero(column.type()).toVector(), 0, column.type()));
        }
      }
      fields.add(field);
    }
    load.assignments()
        .forEach(
            assignment ->
                row.set(InsertBinder.columnNamed(assignment.column(), table), assignment.value()));
    LoadFile file =
        new LoadFile(
            load.file(),
            format.fieldTerminator(),
            format.enclosure(),
            format.escape(),
            format.linePrefix(),
            format.lineTerminator(),
            format.ignoredLines(),
            fields,
            fillers,
            ASSUMED_FILE_ROWS);
    LogicalPlan rows = row.over(new LogicalFile(file), List.of());
    if (!Plans.outerColumns(rows).isEmpty()) {
      throw SqlException.notSupported("a column of the new row in a subquery");
    }
    WriteTarget written = new WriteTarget(table, target.target(load.replace()).rules(), List.of());
    // The client cannot be stopped in the middle of a file, so LOCAL implies IGNORE.
    return new BoundStatement(
        rows,
        rows.output(),
        List.of(),
        input -> new Insert(input, written, !load.replace(), load.replace(), null));
  }
}
