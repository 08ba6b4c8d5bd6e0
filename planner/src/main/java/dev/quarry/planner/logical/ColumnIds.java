package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;

/** Issues the columns of one statement. */
public final class ColumnIds {
  private int next;

  public ColumnRef create(String name, SqlType type, boolean nullable) {
    return new ColumnRef(next++, name, type, nullable);
  }

  /** A column to hold an expression's value. */
  public ColumnRef create(String name, Expression value) {
    return holding(List.of(value), create(name, value.type(), value.nullable()));
  }

  /** A column that has no name in the statement, and so is shown with its number. */
  public ColumnRef temporary(String stem, SqlType type, boolean nullable) {
    return create(stem + "#" + next, type, nullable);
  }

  public ColumnRef temporary(Expression value) {
    return holding(List.of(value), temporary("value", value.type(), value.nullable()));
  }

  public ColumnRef resultOf(AggregateCall call) {
    return holding(
        call.arguments().subList(0, Math.min(1, call.arguments().size())),
        temporary(call.function().name().toLowerCase(Locale.ROOT), call.type(), call.nullable()));
  }

  /** A column whose strings hold on to their collation as the values that it is given do. */
  public static ColumnRef holding(List<Expression> values, ColumnRef column) {
    return column.type().kind().hasCollation()
        ? column.with(Functions.coercibility(values))
        : column;
  }
}
