package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Insert;
import dev.quarry.types.Lists;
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
      Destination destination,
      List<Column> given,
      TargetBinder target,
      Environment environment) {
    binding = environment.binding();

    BoundQuery existing = destination.row();
    List<Field> inserted = destination.row().fields();
    List<Field> source =
        insert.query() == null ? List.of() : columnsOfTables(insert.query(), environment);
    List<Field> others =
        insert.rowAlias() == null
            ? source
            : aliased(insert.rowAlias(), destination, given, inserted);
    QueryBlock block =
        new QueryBlock(
            environment.insideWrite(true),
            Stream.of(
                    destination.guardedNamesOf(existing.fields()),
                    destination.namesOfOtherTables(),
                    others)
                .flatMap(List::stream)
                .toList(),
            Clause.ASSIGNMENT);
    RowChange change = new RowChange(target, block, existing.fields(), true);
    binding.insertedRow = destination.namesOf(inserted);
    for (Dml.Assignment assignment : insert.onDuplicate()) {
      change.assign(destination.updatedColumn(assignment.column()), assignment.value());
    }
    binding.insertedRow = List.of();
    assigned = change.assigned();
    Map<ColumnRef, Expression> computed = change.newValues();
    values =
        new LogicalProject(
            block.beforeGrouping.attachTo(LogicalValues.ONE_ROW),
            List.copyOf(computed.values()),
            List.copyOf(computed.keySet()));

    Set<ColumnRef> read = Plans.outerColumns(values);
    destination.checkOtherTablesUnread(read);
    readFromSource = Lists.filter(source, field -> read.remove(field.column()));
    outer.addAll(existing.plan().output());
    Stream.concat(inserted.stream(), readFromSource.stream())
        .forEach(field -> outer.add(field.column()));
  }

  /** The assignments may read the tables of a single SELECT, unless it groups their rows. */
  private static List<Field> columnsOfTables(Query query, Environment environment) {
    if (query instanceof Query.With with) {
      return columnsOfTables(with.query(), environment.with(with.tables()));
    }
    if (!(query instanceof Query.Select select) || !select.groupBy().isEmpty()) {
      return List.of();
    }
    List<Field> fields = FromBinder.bind(select, environment).fields();
    QueryBlock block = new QueryBlock(environment, fields, Clause.SELECT);
    block.selectList = new SelectList(select.items(), fields);
    block.windows.define(select.windows());
    block.selectList.bind(block);
    return block.aggregates.isEmpty() ? fields : List.of();
  }

  private static List<Field> aliased(
      Dml.RowAlias alias, Destination destination, List<Column> given, List<Field> inserted) {
    if (alias.name().equals(destination.name())) {
      throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, alias.name());
    }
    List<Field> fields = new ArrayList<>();
    List<Field> named = destination.namesOf(inserted);
    for (Column column : given) {
      Expression value = inserted.get(destination.table.position(column)).value();
      named.stream().filter(field -> field.value().equals(value)).forEach(fields::add);
    }
    return FromBinder.rename(
            new BoundQuery(LogicalValues.ONE_ROW, fields), "", alias.name(), alias.columns())
        .fields();
  }

  /** The query, extended by the columns of its tables that the assignments read. */
  Query extend(Query query) {
    if (readFromSource.isEmpty()) {
      return query;
    } else if (query instanceof Query.With with) {
      return new Query.With(with.tables(), extend(with.query()));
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
    return new Insert.OnDuplicate(binding.rowQuery(values, values.output(), outer), assigned);
  }
}
