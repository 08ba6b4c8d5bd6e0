package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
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
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds LOAD DATA: the fields of a file, made into rows of all the table's columns. */
final class LoadBinder {
  /** A file's size is not known beforehand, and most are large. */
  private static final double ASSUMED_FILE_ROWS = 1_000_000;

  private static final long MAX_FIELD_BYTES = 0xffff_ffffL;

  private LoadBinder() {}

  static BoundStatement bind(Dml.LoadData load, Environment environment) {

    Dml.FileFormat format = load.format();
    boolean fixedWidths = format.fieldTerminator().isEmpty() && format.enclosure().isEmpty();
    CharacterSet encoding =
        format.characterSet() == null
            ? CharacterSet.UTF8MB4
            : CharacterSet.named(format.characterSet());
    boolean isUtf8 = encoding == CharacterSet.UTF8MB4 || encoding == CharacterSet.UTF8MB3;
    if (!isUtf8 && encoding.maxBytes() > 1) {
      // The later bytes of a character could be taken for separators.
      throw SqlException.notSupported("LOAD DATA from a file in " + encoding.sqlName());
    }
    Binding binding = environment.binding();
    List<Expr.Name> names =
        Stream.concat(
                load.columns().stream()
                    .filter(Expr.Name.class::isInstance)
                    .map(Expr.Name.class::cast),
                load.assignments().stream().map(Dml.Assignment::column))
            .toList();
    Destination destination = Destination.of(load.table(), names, load.replace(), "LOAD", binding);
    InsertBinder insert = new InsertBinder(destination, environment);
    NewRow row = insert.newRow();
    List<Column> unlisted = load.columns().isEmpty() ? destination.unlistedColumns() : List.of();
    List<ColumnRef> fields = new ArrayList<>();
    Map<Integer, String> fillers = new HashMap<>();

    List<Integer> widths = new ArrayList<>();
    for (int i = 0; i < unlisted.size() + load.columns().size(); i++) {
      Expr receiver = unlisted.isEmpty() ? load.columns().get(i) : null;
      Column column =
          receiver == null
              ? unlisted.get(i)
              : receiver instanceof Expr.Name name ? destination.column(name) : null;
      Collation collation =
          column != null && column.type().kind().isString()
              ? column.type().collation()
              : Collation.UTF8MB4_0900_AI_CI;
      ColumnRef field =
          binding.ids.create(
              "field",
              SqlType.string(TypeKind.TEXT, MAX_FIELD_BYTES, isUtf8 ? collation : Collation.BINARY),
              true);
      Expression value =
          isUtf8 || collation == Collation.BINARY
              ? field
              : Functions.explicitCast(
                  field,
                  SqlType.string(
                      TypeKind.TEXT,
                      0,
                      encoding == CharacterSet.BINARY ? collation : encoding.defaultCollation()));
      if (fixedWidths) {
        widths.add(widthOf(column));
      }
      if (receiver instanceof Expr.UserVariable variable) {
        binding.loadedVariables.put(variable.name(), value);

      } else if (column != null && column.generation() == null) {
        row.set(column, value);
        // MySQL clears the value of a missing field, but leaves it NULL if the default is.
        if (fixedWidths || !column.nullable() || column.defaultSql() != null) {
          fillers.put(
              fields.size(),
              ValueText.toString(Constant.zero(column.type()).toVector(), 0, column.type()));
        }
      }
      fields.add(field);
    }
    load.assignments()
        .forEach(
            assignment -> row.set(destination.column(assignment.column()), assignment.value()));
    LoadFile file =
        new LoadFile(
            load.file(),
            load.local(),
            format.fieldTerminator(),
            format.enclosure(),
            format.escape(),
            format.linePrefix(),
            format.lineTerminator(),
            format.ignoredLines(),
            fields,
            fillers,
            Map.copyOf(binding.loadedVariables),
            widths,
            ASSUMED_FILE_ROWS);
    LogicalPlan rows = row.over(new LogicalFile(file), List.of());
    if (!Plans.outerColumns(rows).isEmpty()) {
      throw SqlException.notSupported("a column of the new row in a subquery");
    }
    WriteTarget written =
        new WriteTarget(
            destination.table,
            insert
                .target
                .within(destination.partitions(load.partitions()))
                .target(load.replace())
                .rules(),
            List.of(),
            destination.viewRules(load.replace()));
    // The client cannot be stopped in the middle of a file, so LOCAL implies IGNORE.
    return new BoundStatement(
        rows,
        rows.output(),
        List.of(),
        input ->
            new Insert(
                input,
                written,
                0,
                (load.local() || load.ignore()) && !load.replace(),
                load.replace(),
                null));
  }

  private static int widthOf(@Nullable Column column) {
    if (column == null) {
      throw new SqlException(ErrorCode.VARIABLE_WITH_FIXED_WIDTHS);
    }
    SqlType type = column.type();
    if (type.kind() == TypeKind.TEXT || type.kind() == TypeKind.JSON) {
      throw new SqlException(ErrorCode.BLOBS_WITH_FIXED_WIDTHS);
    }
    return (int) type.widthInFile();
  }
}
