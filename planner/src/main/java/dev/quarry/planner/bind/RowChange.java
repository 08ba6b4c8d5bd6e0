package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The assignments that UPDATE or ON DUPLICATE KEY UPDATE makes to the rows of one table. */
final class RowChange {
  private final TargetBinder target;
  private final QueryBlock block;
  private final List<Field> row;
  private final boolean sequential;
  private final Map<Column, Expression> values = new LinkedHashMap<>();

  /**
   * @param row the block's fields for the table's columns
   * @param sequential whether each assignment sees the values of those before it
   */
  RowChange(TargetBinder target, QueryBlock block, List<Field> row, boolean sequential) {
    this.target = target;
    this.block = block;
    this.row = new ArrayList<>(row);
    this.sequential = sequential;
  }

  void assign(Column column, Expr written) {
    Expression value;
    if (!TargetBinder.asksForDefault(written)) {
      target.checkAssignable(column);
      value = Functions.assign(block.expressions.bind(written), column.name(), column.type());
    } else if (column.generation() != null) {
      return;
    } else {
      value = column.autoIncrement() ? Constant.zero(column.type()) : target.defaultOf(column, row);
    }
    Expression assigned = block.repeatable(value);
    values.put(column, assigned);
    for (int i = 0; sequential && i < row.size(); i++) {
      Field old = row.get(i);
      if (old.name().equals(column.name())) {
        row.set(i, old.withValue(assigned));
        Collections.replaceAll(block.fields, old, row.get(i));
      }
    }
  }

  List<Column> assigned() {
    return List.copyOf(values.keySet());
  }

  /** A new column for each of {@link #assigned}, with its value. */
  Map<ColumnRef, Expression> newValues() {
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    values.forEach(
        (column, value) ->
            computed.put(
                block.ids().create("new " + column.name(), column.type(), value.nullable()),
                value));
    return computed;
  }
}
