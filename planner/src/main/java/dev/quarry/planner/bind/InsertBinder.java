package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.Locking;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, REPLACE and LOAD DATA: rows of all the table's columns, under the write. */
final class InsertBinder {
  /** A file's size is not known beforehand, and most are large. */
  private static final double ASSUMED_FILE_ROWS = 1_000_000;

  private static final long MAX_FIELD_BYTES = 0xffff_ffffL;

  private final Environment environment;
  private final Binding binding;
  private final Table table;
  private final boolean ignore;
  private final boolean replace;

  private InsertBinder(TableName name, boolean ignore, boolean replace, Environment environment) {
    this.environment = environment;
    this.binding = environment.binding();
    this.table = binding.tableToWrite(name, "INSERT");
    this.ignore = ignore;
    this.replace = replace;
  }

  static BoundStatement bind(Dml.Insert insert, Environment environment) {
    InsertBinder binder =
        new InsertBinder(insert.table(), insert.ignore(), insert.replace(), environment);
    if (!insert.onDuplicate().isEmpty()) {
      throw SqlException.notSupported("ON DUPLICATE KEY UPDATE");
    }
    List<Expr.Name> names = Objects.requireNonNullElse(insert.columns(), List.of());
    if (insert.query() != null) {
      return binder.fromQuery(
          binder.columnsNamed(names), QueryBinder.bind(insert.query(), environment));
    }
    boolean allDefaults = names.isEmpty() && insert.rows().get(0).isEmpty();
    return binder.fromValues(allDefaults ? List.of() : binder.columnsNamed(names), insert.rows());
  }

  static BoundStatement bind(Dml.LoadData load, Environment environment) {
    if (!load.local()) {
      throw SqlException.notSupported("LOAD DATA without LOCAL");
    }
    // The client cannot be stopped in the middle of a file, so LOCAL implies IGNORE.
    return new InsertBinder(load.table(), !load.replace(), load.replace(), environment)
        .fromFile(load);
  }

  /** All columns if no names are given. */
  private List<Column> columnsNamed(List<Expr.Name> names) {
    Set<Column> columns = new LinkedHashSet<>();
    for (Expr.Name name : names) {
      Column column =
          name.table() == null || name.table().equals(table.name())
              ? table.column(name.column())
              : null;
      if (column == null) {
        throw new SqlException(ErrorCode.BAD_FIELD, name, Clause.ASSIGNMENT.label);
      }
      if (!columns.add(column)) {
        throw new SqlException(ErrorCode.FIELD_SPECIFIED_TWICE, column.name());
      }
    }
    return names.isEmpty() ? table.columns() : List.copyOf(columns);
  }

  private BoundStatement fromFile(Dml.LoadData load) {
    List<Column> columns = columnsNamed(load.columns());
    List<ColumnRef> fields = new ArrayList<>();
    for (Column column : columns) {
      Collation collation =
          column.type().kind().isString()
              ? column.type().collation()
              : Collation.UTF8MB4_0900_AI_CI;
      fields.add(
          binding.ids.create(
              column.name(), SqlType.string(TypeKind.TEXT, MAX_FIELD_BYTES, collation), true));
    }
    Dml.FileFormat format = load.format();
    if (format.fieldTerminator().isEmpty() || format.lineTerminator().isEmpty()) {
      throw SqlException.notSupported("LOAD DATA with an empty terminator");
    }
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
            ASSUMED_FILE_ROWS);
    return insert(new LogicalFile(file), columns, fields);
  }

  private BoundStatement fromQuery(List<Column> columns, BoundQuery query) {
    if (query.fields().size() != columns.size()) {
      throw new SqlException(ErrorCode.WRONG_VALUE_COUNT_ON_ROW, 1);
    }
    return insert(query.plan(), columns, query.columns());
  }

  private BoundStatement fromValues(List<Column> columns, List<List<Expr>> rows) {
    BoundQuery newRow = FromBinder.scan(table, table.name(), Locking.NONE, binding.ids);
    QueryBlock block =
        new QueryBlock(environment.withTarget(table), newRow.fields(), Clause.ASSIGNMENT);
    List<List<Expression>> tuples = new ArrayList<>(rows.size());
    List<LogicalPlan> inputs = new ArrayList<>(rows.size());
    for (List<Expr> row : rows) {
      if (row.size() != columns.size()) {
        throw new SqlException(ErrorCode.WRONG_VALUE_COUNT_ON_ROW, tuples.size() + 1);
      }
      List<Expression> tuple = new ArrayList<>(row.size());
      for (Expr value : row) {
        tuple.add(
            Defaults.isAskedFor(value)
                ? Defaults.of(columns.get(tuple.size()), binding, ignore)
                : block.expressions.bind(value));
      }
      tuples.add(tuple);
      inputs.add(block.beforeGrouping.attachTo(LogicalValues.ONE_ROW));
    }
    if (inputs.stream().anyMatch(input -> !(input instanceof LogicalValues))) {
      return fromRowsWithSubqueries(columns, tuples, inputs);
    }
    if (tuples.size() == 1) {
      List<Expression> row = fullRow(columns, tuples.get(0));
      List<ColumnRef> output = newRowColumns();
      return write(new LogicalValues(List.of(row), output), output);
    }
    List<ColumnRef> given = new ArrayList<>();
    for (Column column : columns) {
      given.add(binding.ids.create(column.name(), unify(tuples, given.size(), column), true));
    }
    return insert(new LogicalValues(tuples, given), columns, given);
  }

  /**
   * Gives all values at one position a single type. If they have one already, they are left to be
   * converted a chunk at a time, which is much faster than one by one.
   */
  private static SqlType unify(List<List<Expression>> tuples, int position, Column column) {
    SqlType shared = sharedType(tuples, position);
    for (List<Expression> tuple : tuples) {
      Expression value = tuple.get(position);
      if (shared == null) {
        tuple.set(position, Functions.assign(value, column.name(), column.type()));
      } else if (value.type().kind() == TypeKind.NULL) {
        tuple.set(position, new Constant(null, shared));
      }
    }
    return shared == null ? column.type() : shared;
  }

  /** The longest of the types at a position, or null if they differ in more than length. */
  private static @Nullable SqlType sharedType(List<List<Expression>> tuples, int position) {
    SqlType shared = null;
    for (List<Expression> tuple : tuples) {
      SqlType type = tuple.get(position).type();
      if (type.kind() != TypeKind.NULL) {
        if (shared != null && !type.withLength(shared.length()).equals(shared)) {
          return null;
        }
        shared = shared == null || type.length() > shared.length() ? type : shared;
      }
    }
    return shared;
  }

  private BoundStatement fromRowsWithSubqueries(
      List<Column> columns, List<List<Expression>> tuples, List<LogicalPlan> inputs) {
    List<LogicalPlan> rows = new ArrayList<>();
    for (List<Expression> tuple : tuples) {
      rows.add(
          new LogicalProject(inputs.get(rows.size()), fullRow(columns, tuple), newRowColumns()));
    }
    List<ColumnRef> output = newRowColumns();
    return write(
        new LogicalUnion(rows, rows.stream().map(LogicalPlan::output).toList(), output), output);
  }

  private BoundStatement insert(LogicalPlan input, List<Column> columns, List<ColumnRef> values) {
    List<ColumnRef> output = newRowColumns();
    return write(new LogicalProject(input, fullRow(columns, values), output), output);
  }

  /** A value of the right type for each of the table's columns. */
  private List<Expression> fullRow(List<Column> given, List<? extends Expression> values) {
    Map<Integer, Expression> byColumn = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      byColumn.put(given.get(i).id(), values.get(i));
    }
    List<Expression> row = new ArrayList<>();
    for (Column column : table.columns()) {
      Expression value = byColumn.get(column.id());
      row.add(
          value == null
              ? Defaults.of(column, binding, ignore)
              : Functions.assign(value, column.name(), column.type()));
    }
    return row;
  }

  private List<ColumnRef> newRowColumns() {
    return table.columns().stream()
        .map(column -> binding.ids.create(column.name(), column.type(), true))
        .toList();
  }

  private BoundStatement write(LogicalPlan rows, List<ColumnRef> output) {
    if (!Plans.outerColumns(rows).isEmpty()) {
      throw SqlException.notSupported("a column of the new row in VALUES");
    }

    return new BoundStatement(
        rows, output, List.of(), input -> new Insert(input, table, ignore, replace));
  }
}
