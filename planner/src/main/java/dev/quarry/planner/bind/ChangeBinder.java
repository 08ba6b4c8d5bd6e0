package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Dml;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.Update;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Binds UPDATE and DELETE: a locking read of the rows, under the write. */
final class ChangeBinder {
  private final Table table;
  private final QueryBlock block;
  private final List<ColumnRef> stored;
  private final LogicalPlan rows;

  private ChangeBinder(Dml.Target target, String verb, Environment outside) {
    Binding binding = outside.binding();
    table = binding.tableToWrite(target.table().name(), verb);
    String alias = Objects.requireNonNullElse(target.table().alias(), table.name());
    BoundQuery scan =
        FromBinder.scan(
            table,
            alias,
            binding.lock(table, Locking.EXCLUSIVE, verb.equals("UPDATE")),
            binding.ids);
    stored = scan.plan().output();
    block =
        new QueryBlock(outside.with(target.with()).withTarget(table), scan.fields(), Clause.WHERE);
    LogicalPlan matching = block.filter(scan.plan(), target.where());
    List<SortKey> order = SelectBinder.sortKeys(target.orderBy(), block);
    if (!block.aggregates.isEmpty()) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    }
    rows =
        SelectBinder.sortAndLimit(
            block.afterGrouping.attachTo(matching), order, target.limit(), binding.context);
  }

  static BoundStatement bind(Dml.Delete delete, Environment environment) {
    ChangeBinder binder = new ChangeBinder(delete.target(), "DELETE", environment);
    return new BoundStatement(
        binder.rows, binder.stored, List.of(), input -> new Delete(input, binder.table));
  }

  static BoundStatement bind(Dml.Update update, Environment environment) {
    return new ChangeBinder(update.target(), "UPDATE", environment).assign(update);
  }

  /** As in MySQL, each assignment sees the values of those before it. */
  private BoundStatement assign(Dml.Update update) {
    block.clause = Clause.ASSIGNMENT;
    Map<Column, Expression> values = new LinkedHashMap<>();
    for (Dml.Assignment assignment : update.assignments()) {
      Field field = block.resolve(assignment.column());
      Column column = requireNonNull(field.origin()).column();
      Expression value =
          Defaults.isAskedFor(assignment.value())
              ? Defaults.of(column, block.environment.binding(), update.ignore())
              : Functions.assign(
                  block.expressions.bind(assignment.value()), column.name(), column.type());
      values.put(column, block.repeatable(value));
      block.fields.set(table.position(column), field.withValue(requireNonNull(values.get(column))));
    }
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    values.forEach(
        (column, value) ->
            computed.put(
                block.ids().create("new " + column.name(), column.type(), value.nullable()),
                value));
    return new BoundStatement(
        Plans.extend(block.beforeGrouping.attachTo(rows), computed),
        Plans.concat(stored, computed.keySet()),
        List.of(),
        input -> new Update(input, table, List.copyOf(values.keySet()), update.ignore()));
  }
}
