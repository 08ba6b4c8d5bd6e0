package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds INSERT and REPLACE: rows of all the table's columns, under the write. */
final class InsertBinder {
  private final Environment environment;
  private final Binding binding;
  private final Table table;
  final TargetBinder target;

  private final Destination destination;

  /** The columns of the new row. */
  private final List<Field> fields;

  private final QueryBlock block;

  InsertBinder(Destination destination, Environment environment) {
    this.environment = environment;
    this.destination = destination;
    table = destination.table;
    binding = environment.binding();
    target = new TargetBinder(table, binding);
    if (destination.firesTriggers) {
      target.expectInsertTriggers();
    }
    fields = destination.row().fields();
    block =
        new QueryBlock(
            environment.insideWrite(true), destination.namesOf(fields), Clause.ASSIGNMENT);
  }

  static BoundStatement bind(Dml.Insert insert, Environment environment) {
    Destination destination =
        Destination.of(
            insert.table(),
            Objects.requireNonNullElse(insert.columns(), List.of()),
            insert.replace(),
            "INSERT",
            environment.binding());
    return new InsertBinder(destination, environment).bind(insert);
  }

  BoundStatement bind(Dml.Insert insert) {
    List<Expr.Name> names = Objects.requireNonNullElse(insert.columns(), List.of());
    boolean allDefaults =
        insert.query() == null && names.isEmpty() && insert.rows().get(0).isEmpty();
    List<Column> columns = allDefaults ? List.of() : columnsNamed(names);
    OnDuplicateBinder onDuplicate =
        insert.onDuplicate().isEmpty()
            ? null
            : new OnDuplicateBinder(insert, destination, columns, target, environment);
    LogicalPlan rows;
    if (insert.query() == null) {
      rows = fromValues(columns, insert.rows());
    } else if (onDuplicate == null) {
      rows = fromQuery(columns, insert.query(), 0);
    } else {
      rows = fromQuery(columns, onDuplicate.extend(insert.query()), onDuplicate.addedColumns());
    }
    if (!Plans.outerColumns(rows).isEmpty()) {
      throw SqlException.notSupported("a column of the new row in a subquery");
    }
    WriteTarget written =
        target
            .within(destination.partitions(insert.partitions()))
            .target(insert.replace() || onDuplicate != null)
            .through(destination.viewRules(insert.replace()));
    return new BoundStatement(
        rows,
        rows.output(),
        List.of(),
        input ->
            new Insert(
                input,
                written,
                insert.rows().size(),
                insert.ignore(),
                insert.replace(),
                onDuplicate == null ? null : onDuplicate.plan()));
  }

  /**
   * Projects a table's rows onto the columns of another version of it. Columns are matched by id.
   */
  static LogicalPlan convert(Table from, Table to, Environment environment) {
    InsertBinder binder = new InsertBinder(Destination.of(to, environment.binding()), environment);
    LogicalScan scan =
        (LogicalScan) FromBinder.scan(from, from.name(), Locking.NONE, binder.binding.ids).plan();
    NewRow row = binder.newRow();
    for (Column column : to.columns()) {
      ColumnRef old = scan.outputFor(column);
      if (old != null && column.generation() == null) {
        row.set(column, ColumnConversions.read(old, column.type()));
      }
    }
    return row.over(scan, List.of());
  }

  /** All visible columns if no names are given. */
  private List<Column> columnsNamed(List<Expr.Name> names) {
    Set<Column> columns = new LinkedHashSet<>();
    for (Expr.Name name : names) {
      Column column = destination.column(name);
      if (!columns.add(column)) {
        throw new SqlException(ErrorCode.FIELD_SPECIFIED_TWICE, column.name());
      }
    }
    return names.isEmpty() ? destination.unlistedColumns() : List.copyOf(columns);
  }

  NewRow newRow() {
    return new NewRow(table, fields, target, block);
  }

  private LogicalPlan fromQuery(List<Column> columns, Query query, int passedOn) {
    BoundQuery bound = QueryBinder.bind(query, environment);
    List<ColumnRef> values = bound.columns();
    if (values.size() - passedOn != columns.size()) {
      throw new SqlException(ErrorCode.WRONG_VALUE_COUNT_ON_ROW, 1);
    }
    NewRow row = newRow();
    for (int i = 0; i < columns.size(); i++) {
      target.checkAssignable(columns.get(i));
      row.set(columns.get(i), values.get(i));
    }
    return row.over(bound.plan(), values.subList(columns.size(), values.size()));
  }

  private LogicalPlan fromValues(List<Column> columns, List<List<Expr>> rows) {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).size() != columns.size()) {
        throw new SqlException(ErrorCode.WRONG_VALUE_COUNT_ON_ROW, i + 1);
      }
    }
    LogicalPlan independent = rows.size() == 1 ? null : fromIndependentValues(columns, rows);
    if (independent != null) {
      return independent;
    }
    List<LogicalPlan> plans = new ArrayList<>();
    for (List<Expr> values : rows) {
      NewRow row = newRow();
      for (int i = 0; i < columns.size(); i++) {
        row.set(columns.get(i), values.get(i));
      }
      plans.add(row.over(LogicalValues.ONE_ROW, List.of()));
    }
    if (plans.size() == 1) {
      return plans.get(0);
    }
    List<ColumnRef> output =
        Lists.map(
            table.columns(), column -> binding.ids.create(column.name(), column.type(), true));
    return Lists.allMatch(plans, LogicalValues.class::isInstance)
        ? new LogicalValues(
            Lists.map(plans, plan -> ((LogicalValues) plan).tuples().get(0)), output)
        : new LogicalUnion(plans, Lists.map(plans, LogicalPlan::output), output);
  }

  /**
   * The rows as a table that is converted a chunk at a time, or null if a value reads the new row
   * or a subquery.
   */
  private @Nullable LogicalPlan fromIndependentValues(List<Column> columns, List<List<Expr>> rows) {
    List<Expression[]> tuples = new ArrayList<>(rows.size());
    Expression[] defaults = new Expression[columns.size()];
    for (List<Expr> row : rows) {
      Expression[] tuple = new Expression[row.size()];
      for (int i = 0; i < tuple.length; i++) {
        if (TargetBinder.asksForDefault(row.get(i), columns.get(i))) {
          defaults[i] =
              defaults[i] != null ? defaults[i] : target.defaultOf(columns.get(i), fields);
          tuple[i] = defaults[i];
        } else {
          target.checkAssignable(columns.get(i));
          binding.expectType(row.get(i), columns.get(i).type());
          tuple[i] = block.expressions.bind(row.get(i));
        }
        if (!(tuple[i] instanceof Constant) && tuple[i].readsColumn()) {
          block.beforeGrouping.attachTo(LogicalValues.ONE_ROW);
          return null;
        }
      }
      tuples.add(tuple);
    }
    NewRow row = newRow();
    List<ColumnRef> given = new ArrayList<>();
    for (Column column : columns) {
      ColumnRef value =
          binding.ids.create(column.name(), unify(tuples, given.size(), column), true);
      given.add(value);
      row.set(column, value);
    }
    return row.over(new LogicalValues(Lists.map(tuples, Arrays::asList), given), List.of());
  }

  /**
   * Gives all values at one position a single type. If they have one already, they are left to be
   * converted a chunk at a time, which is much faster than one by one.
   */
  private static SqlType unify(List<Expression[]> tuples, int position, Column column) {
    SqlType shared = sharedType(tuples, position);
    for (Expression[] tuple : tuples) {
      if (shared == null) {
        tuple[position] = Functions.assign(tuple[position], column.name(), column.type());
      } else if (tuple[position].type().kind() == TypeKind.NULL) {
        tuple[position] = new Constant(null, shared);
      }
    }
    return shared == null ? column.type() : shared;
  }

  /** The longest of the types at a position, or null if they differ in more than length. */
  private static @Nullable SqlType sharedType(List<Expression[]> tuples, int position) {
    SqlType shared = null;
    for (Expression[] tuple : tuples) {
      SqlType type = tuple[position].type();
      if (type.kind() != TypeKind.NULL) {
        if (shared != null && !type.withLength(shared.length()).equals(shared)) {
          return null;
        }
        shared = shared == null || type.length() > shared.length() ? type : shared;
      }
    }
    return shared;
  }
}
