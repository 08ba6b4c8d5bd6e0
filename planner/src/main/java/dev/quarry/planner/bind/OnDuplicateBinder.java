package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.choose.PhysicalPlanner;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.rewrite.Rewriter;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Binds ON DUPLICATE KEY UPDATE as a query of one row, which reads the old and the new row as outer
 * columns.
 */
final class OnDuplicateBinder {
  private final Binding binding;
  private final LogicalPlan values;
  private final List<Column> assigned;
  private final List<ColumnRef> outer = new ArrayList<>();
  private final List<Field> readFromSource;

  /**
   * @param given the columns that the statement gives values for
   */
  OnDuplicateBinder(
      Dml.Insert insert,
      Table table,
      List<Column> given,
      TargetBinder target,
      Environment environment) {
    binding = environment.binding();
    BoundQuery existing = FromBinder.scan(table, table.name(), Locking.NONE, binding.ids);
    List<Field> inserted = FromBinder.scan(table, table.name(), Locking.NONE, binding.ids).fields();
    List<Field> source =
        insert.query() instanceof Query.Select select && select.groupBy().isEmpty()
            ? FromBinder.bind(select, environment).fields()
            : List.of();
    List<Field> others =
        insert.rowAlias() == null ? source : aliased(insert.rowAlias(), table, given, inserted);
    QueryBlock block =
        new QueryBlock(
            environment.withTarget(table),
            Plans.concat(existing.fields(), others),
            Clause.ASSIGNMENT);
    RowChange change = new RowChange(target, block, existing.fields(), true);
    binding.insertedRow = inserted;
    for (Dml.Assignment assignment : insert.onDuplicate()) {
      change.assign(InsertBinder.columnNamed(assignment.column(), table), assignment.value());
    }
    binding.insertedRow = List.of();
    assigned = change.assigned();
    Map<ColumnRef, Expression> computed = change.newValues();
    values =
        new LogicalProject(
            block.beforeGrouping.attachTo(LogicalValues.ONE_ROW),
            List.copyOf(computed.values()),
            List.copyOf(computed.keySet()));
    if (!Plans.isDeterministic(values)) {
      binding.forbidCaching();
    }
    Set<ColumnRef> read = Plans.outerColumns(values);
    readFromSource = source.stream().filter(field -> read.remove(field.column())).toList();
    outer.addAll(existing.plan().output());
    Stream.concat(inserted.stream(), readFromSource.stream())
        .forEach(field -> outer.add(field.column()));
  }

  private static List<Field> aliased(
      Dml.RowAlias alias, Table table, List<Column> given, List<Field> inserted) {
    if (alias.name().equals(table.name())) {
      throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, alias.name());
    }
    List<Field> fields =
        given.stream().map(column -> inserted.get(table.position(column))).toList();
    return FromBinder.rename(
            new BoundQuery(LogicalValues.ONE_ROW, fields), "", alias.name(), alias.columns())
        .fields();
  }

  /** The query, extended by the columns of its tables that the assignments read. */
  Query extend(Query query) {
    if (readFromSource.isEmpty()) {
      return query;
    }
    Query.Select select = (Query.Select) query;
    List<Query.Item> items = new ArrayList<>(select.items());
    for (Field field : readFromSource) {
      items.add(
          new Query.Value(
              new Expr.Name(
                  field.database().isEmpty() ? null : field.database(),
                  field.table(),
                  field.name()),
              null,
              ""));
    }
    return select.withItems(items);
  }

  int addedColumns() {
    return readFromSource.size();
  }

  Insert.OnDuplicate plan() {
    List<ColumnRef> output = values.output();
    LogicalPlan rewritten =
        Rewriter.rewrite(values, Set.copyOf(output), binding.ids, binding.context);
    return new Insert.OnDuplicate(
        PhysicalPlanner.choose(rewritten, output, binding.ids, binding.context).plan(),
        List.copyOf(outer),
        assigned);
  }
}
