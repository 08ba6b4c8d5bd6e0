package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.ViewRules;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that an INSERT or LOAD DATA adds rows to, under the names that the statement uses. */
final class Destination {
  final Table table;

  /** What the statement names: the table, or a view of it. */
  private final Source named;

  private final Source written;
  private final Binding binding;

  /** False for a table that DDL fills. */
  boolean firesTriggers;

  private Destination(Source named, Source written, Binding binding) {
    this.named = named;
    this.written = written;
    this.binding = binding;
    table = written.scan().table();
  }

  /** For a table that the statement itself makes. */
  static Destination of(Table table, Binding binding) {
    Source source = sourceOf(table, binding);
    return new Destination(source, source, binding);
  }

  private static Source sourceOf(Table table, Binding binding) {
    return new Source(
        table.name(), table, FromBinder.scan(table, table.name(), Locking.NONE, binding.ids), null);
  }

  /**
   * @param columns those that the statement lists, which decide the table of a join view
   */
  static Destination of(
      TableName name, List<Expr.Name> columns, boolean replaces, String verb, Binding binding) {
    Relation relation = binding.relation(name, binding.context.database());
    Destination destination;
    if (relation instanceof View view) {
      destination = through(view, columns, replaces, verb, binding);
    } else if (((Table) relation).isSystem()) {
      throw new SqlException(ErrorCode.NON_UPDATABLE_TABLE, relation.name(), verb);
    } else {
      Source source = binding.needs.guard(sourceOf((Table) relation, binding));
      destination = new Destination(source, source, binding);
    }
    destination.named.needOnTable(Privilege.INSERT, destination.written);
    if (replaces) {
      destination.named.needOnTable(Privilege.DELETE, destination.written);
    }
    binding.write(destination.table, destination.named, verb);
    destination.firesTriggers = true;
    return destination;
  }

  private static Destination through(
      View view, List<Expr.Name> columns, boolean replaces, String verb, Binding binding) {
    Source merged = new ViewBinder(view, view.name(), binding).merge();
    Source source = merged == null ? null : binding.needs.guard(merged);
    SqlException refusal =
        new SqlException(
            verb.equals("LOAD") ? ErrorCode.NON_UPDATABLE_TABLE : ErrorCode.NON_INSERTABLE_TABLE,
            view.name(),
            verb);
    if (source == null || !source.isInsertable()) {
      throw refusal;
    } else if (source.isJoin() && replaces) {
      throw source.error(ErrorCode.DELETE_FROM_JOIN_VIEW);
    } else if (source.isJoin() && columns.isEmpty()) {
      throw source.error(ErrorCode.JOIN_VIEW_NEEDS_COLUMNS);
    }
    Source written =
        columns.isEmpty()
            ? source.leaves().get(0)
            : source.tableOf(fieldNamed(columns.get(0), source), verb);
    Destination destination = new Destination(source, written, binding);
    columns.forEach(destination::find);
    Set<Expression> shown = new HashSet<>();
    for (Field field : source.rows().fields()) {
      boolean isColumn =
          Lists.anyMatch(source.leaves(), leaf -> leaf.scan().output().contains(field.target()));
      if (!isColumn && columns.isEmpty() && verb.equals("LOAD")) {
        throw new SqlException(ErrorCode.COLUMN_NOT_UPDATABLE, field.name());
      } else if (!isColumn || (destination.positionOf(field) >= 0 && !shown.add(field.target()))) {
        throw refusal;
      }
    }
    return destination;
  }

  private static Field fieldNamed(Expr.Name name, Source source) {
    Field field = Field.find(source.rows().fields(), name, Clause.ASSIGNMENT);
    if (field == null) {
      throw new SqlException(ErrorCode.BAD_FIELD, name, Clause.ASSIGNMENT.label);
    }
    return field;
  }

  private int positionOf(Field field) {
    return written.scan().output().indexOf(field.target());
  }

  /** Those that the statement names, or else the view. Null for all. */
  @Nullable List<Partition> partitions(List<String> names) {
    return names.isEmpty()
        ? written.scan().partitions()
        : PartitionBinder.named(names, requireNonNull(named.relation()));
  }

  String name() {
    return named.alias();
  }

  /** A column that is given values to insert. */
  Column column(Expr.Name name) {
    return allowed(Privilege.INSERT, find(name));
  }

  /** A column that ON DUPLICATE KEY UPDATE assigns. */
  Column updatedColumn(Expr.Name name) {
    named.needOnTable(Privilege.UPDATE, written);
    return allowed(Privilege.UPDATE, find(name));
  }

  private Column allowed(Privilege privilege, Column column) {
    named.needOnColumn(privilege, written, written.scan().output().get(table.position(column)));
    return column;
  }

  private Column find(Expr.Name name) {
    Field field = fieldNamed(name, named);
    if (named.tableOf(field, "INSERT") != written) {
      throw named.error(ErrorCode.JOIN_VIEW_WRITES_TWO_TABLES);
    }
    return table.columns().get(positionOf(field));
  }

  /** The columns of a join view's other tables, of which the statement has no values. */
  List<Field> namesOfOtherTables() {
    return Lists.filter(named.rows().fields(), field -> positionOf(field) < 0);
  }

  void checkOtherTablesUnread(Set<ColumnRef> read) {
    if (Lists.anyMatch(namesOfOtherTables(), field -> read.contains(field.target()))) {
      throw named.error(ErrorCode.JOIN_VIEW_WRITES_TWO_TABLES);
    }
  }

  /** The columns that a statement without a list of them gives values for. */
  List<Column> unlistedColumns() {
    List<Column> columns =
        named == written
            ? table.visibleColumns()
            : Lists.map(named.rows().fields(), field -> table.columns().get(positionOf(field)));
    Needs.unnamed(() -> columns.forEach(column -> allowed(Privilege.INSERT, column)));
    return columns;
  }

  /** A fresh field for each of the table's columns, and a scan that gives them. */
  BoundQuery row() {
    return FromBinder.scan(table, table.name(), Locking.NONE, binding.ids);
  }

  /** The fields by which the statement can name the values of such a row. */
  List<Field> namesOf(List<Field> row) {
    return named == written
        ? row
        : named.rows().fields().stream()
            .filter(field -> positionOf(field) >= 0)
            .map(field -> field.withValue(row.get(positionOf(field)).value()))
            .toList();
  }

  /** As {@link #namesOf}, for a stored row, which not everyone may read. */
  List<Field> guardedNamesOf(List<Field> row) {
    return named == written
        ? IntStream.range(0, row.size())
            .mapToObj(i -> row.get(i).withGuard(named.rows().fields().get(i).guard()))
            .toList()
        : namesOf(row);
  }

  @Nullable ViewRules viewRules(boolean replaces) {
    return new ViewConditions(named, written, false, binding).rules(replaces);
  }
}
