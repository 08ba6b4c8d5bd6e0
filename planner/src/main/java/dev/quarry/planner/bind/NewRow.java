package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of a row that is to be inserted. As in MySQL, each may read those that were given
 * before it, and the defaults of the rest.
 */
final class NewRow {
  private final Table table;
  private final TargetBinder target;
  private final QueryBlock block;

  /** A field for each of the table's columns. */
  private final List<Field> fields;

  /** What those fields hold, until a value is put in their place. */
  private final List<ColumnRef> placeholders;

  private final @Nullable Expression[] values;

  /** The block's fields have their values among those of {@code fields}. */
  NewRow(Table table, List<Field> fields, TargetBinder target, QueryBlock block) {
    this.table = table;
    this.fields = fields;
    this.target = target;
    this.block = block;
    placeholders = Lists.map(fields, Field::column);
    values = new Expression[table.columns().size()];
  }

  void set(Column column, Expression value) {
    values[table.position(column)] =
        Functions.assign(filledIn(value), column.name(), column.type());
  }

  void set(Column column, Expr value) {
    if (TargetBinder.asksForDefault(value, column)) {
      values[table.position(column)] = null;
    } else {
      target.checkAssignable(column);
      block.environment.binding().expectType(value, column.type());
      set(column, block.expressions.bind(value));
    }
  }

  private Expression filledIn(Expression value) {
    return value.rewrite(
        part ->
            part instanceof ColumnRef && placeholders.contains(part)
                ? read(placeholders.indexOf(part))
                : part);
  }

  private Expression read(int position) {
    Column column = table.columns().get(position);
    Expression value = values[position];
    if (value != null || column.hasExpressionDefault()) {
      value = block.repeatable(valueAt(position));
      values[position] = value;
    } else if (column.generation() != null) {
      value =
          filledIn(
              Functions.assign(
                  TargetBinder.stored(
                      column.generation().sql(), fields, block.environment.binding()),
                  column.name(),
                  column.type()));
    } else {
      value = column.defaultSql() == null ? new Constant(null, column.type()) : valueAt(position);
    }
    return value.nullable() && !column.nullable() ? Expressions.orZero(value) : value;
  }

  private Expression valueAt(int position) {
    Expression value = values[position];
    return value != null
        ? value
        : filledIn(target.defaultOf(table.columns().get(position), fields));
  }

  /** Computes, from each row of the input, the table's columns and then {@code passedOn}. */
  LogicalPlan over(LogicalPlan input, List<ColumnRef> passedOn) {
    Arrays.setAll(values, this::valueAt);
    List<Expression> row =
        Plans.concat(Arrays.stream(values).map(Objects::requireNonNull).toList(), passedOn);
    List<ColumnRef> output =
        Lists.map(row, value -> block.ids().create("value", value.type(), true));
    LogicalPlan extended = block.beforeGrouping.attachTo(input);
    return extended == LogicalValues.ONE_ROW
        ? new LogicalValues(List.of(row), output)
        : new LogicalProject(extended, row, output);
  }
}
