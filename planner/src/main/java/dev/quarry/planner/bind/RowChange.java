package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.types.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The assignments that UPDATE or ON DUPLICATE KEY UPDATE makes to the rows of one table. */
final class RowChange {
  final TargetBinder target;
  private final QueryBlock block;
  private final List<Field> row;
  private final List<Field> oldFields;
  private final Map<ColumnRef, Expression> replaced = new HashMap<>();
  private final boolean sequential;
  private final Map<Column, Expression> values = new LinkedHashMap<>();

  /**
   * @param row a field for each of the table's columns
   * @param sequential whether each assignment sees the values of those before it
   */
  RowChange(TargetBinder target, QueryBlock block, List<Field> row, boolean sequential) {
    this.target = target;
    this.block = block;
    this.row = row;
    oldFields = List.copyOf(block.fields);
    this.sequential = sequential;
  }

  void assign(Column column, Expr written) {
    Expression value;
    if (!TargetBinder.asksForDefault(written, column)) {
      target.checkAssignable(column);
      block.environment.binding().expectType(written, column.type());
      value = Functions.assign(block.expressions.bind(written), column.name(), column.type());
    } else if (column.generation() != null) {
      return;
    } else {
      value =
          column.autoIncrement()
              ? Constant.zero(column.type())
              : target.defaultOf(column, current(row));
    }
    Expression assigned = block.repeatable(value);
    values.put(column, assigned);
    if (sequential) {
      row.stream()
          .filter(field -> field.name().equals(column.name()))
          .forEach(field -> replaced.put(field.column(), Functions.asStored(assigned)));
      Collections.copy(block.fields, current(oldFields));
    }
  }

  /** The fields as the assignments so far have left them. */
  private List<Field> current(List<Field> fields) {
    return Lists.map(
        fields, field -> field.withValue(Expressions.substitute(field.value(), replaced)));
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
