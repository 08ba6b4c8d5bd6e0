package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.Update;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Binds UPDATE and DELETE, of one table or of a join: a locking read of the rows, under the write.
 */
final class ChangeBinder {
  private final Dml.Target statement;
  private final Environment environment;
  private final Binding binding;
  private final String verb;
  private final BoundQuery from;

  private final List<Source> sources;

  /** The scans of the tables that the statement changes. */
  private final Set<LogicalScan> changed = new LinkedHashSet<>();

  private ChangeBinder(Dml.Target statement, String verb, Environment outside) {
    this.statement = statement;
    this.verb = verb;
    environment = outside.with(statement.with());
    binding = environment.binding();
    Sources tables = FromBinder.bindMerged(statement.tables(), environment);
    from = tables.rows();
    sources = tables.named();
  }

  private Source updatable(Source source) {
    if (!source.isUpdatable()) {
      throw new SqlException(ErrorCode.NON_UPDATABLE_TABLE, source.alias(), verb);
    }
    return source;
  }

  /** Notes that a table is changed, through a source of the statement or as one. */
  private LogicalScan change(Source table, Source named) {
    named.needOnTable(Privilege.valueOf(verb), table);
    binding.write(table.scan().table(), named, verb);
    changed.add(table.scan());
    return table.scan();
  }

  static BoundStatement bind(Dml.Delete delete, Environment environment) {
    ChangeBinder binder = new ChangeBinder(delete.target(), "DELETE", environment);
    List<Source> named =
        delete.tables().isEmpty()
            ? binder.sources
            : Lists.map(delete.tables(), binder::sourceNamed);
    List<WriteTarget> targets = new ArrayList<>();
    List<ColumnRef> output = new ArrayList<>();
    for (Source source : named) {
      if (binder.updatable(source).isJoin()) {
        throw source.error(ErrorCode.DELETE_FROM_JOIN_VIEW);
      }
      LogicalScan scan = binder.change(source.leaves().get(0), source);
      if (output.contains(scan.output().get(0))) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, source.alias());
      }
      targets.add(new TargetBinder(scan.table(), binder.binding).target(true));
      output.addAll(scan.output());
    }
    return new BoundStatement(
        binder.rows(binder.block()),
        output,
        List.of(),
        input -> new Delete(input, targets, binder.isJoin(), delete.ignore()));
  }

  private Source sourceNamed(TableName name) {
    for (Source source : sources) {
      Relation relation = source.relation();
      if (source.alias().equals(name.name())
          && (relation == null
              || (name.database() == null && !relation.name().equals(source.alias()))
              || relation.database().equals(name.databaseOr(environment.database())))) {
        return source;
      }
    }
    throw new SqlException(ErrorCode.UNKNOWN_TABLE, name.name(), "MULTI DELETE");
  }

  static BoundStatement bind(Dml.Update update, Environment environment) {
    return new ChangeBinder(update.target(), "UPDATE", environment).update(update);
  }

  private BoundStatement update(Dml.Update update) {
    if (isJoin() && (!statement.orderBy().isEmpty() || statement.limit() != null)) {
      throw new SqlException(
          ErrorCode.WRONG_USAGE, verb, statement.orderBy().isEmpty() ? "LIMIT" : "ORDER BY");
    } else if (sources.size() == 1) {
      updatable(sources.get(0));
    }
    QueryBlock names = new QueryBlock(environment, from.fields(), Clause.ASSIGNMENT);
    List<Field> assigned = Lists.map(update.assignments(), each -> names.lookUp(each.column()));
    IdentityHashMap<Source, Source> tableBeneath = new IdentityHashMap<>();
    Map<LogicalScan, ViewConditions> views = new HashMap<>();
    List<LogicalScan> owners = new ArrayList<>();
    for (Field field : assigned) {
      Source named = updatable(sourceOf(field));
      Source table = named.tableOf(field, verb);
      if (tableBeneath.computeIfAbsent(named, unused -> table) != table) {
        throw named.error(ErrorCode.JOIN_VIEW_WRITES_TWO_TABLES);
      }
      owners.add(change(table, named));
      named.needOnColumn(Privilege.UPDATE, table, field.target());
      views.put(table.scan(), new ViewConditions(named, table, true, binding));
    }
    QueryBlock block = block();
    LogicalPlan rows = rows(block);
    block.clause = Clause.ASSIGNMENT;
    Map<LogicalScan, RowChange> changes = new LinkedHashMap<>();
    for (int i = 0; i < assigned.size(); i++) {
      LogicalScan owner = owners.get(i);
      changes
          .computeIfAbsent(
              owner,
              scan ->
                  new RowChange(
                      new TargetBinder(scan.table(), binding), block, rowOf(scan), !isJoin()))
          .assign(
              owner.columns().get(owner.output().indexOf(assigned.get(i).target())),
              update.assignments().get(i).value());
    }
    checkKeysStay(changes);
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    List<ColumnRef> output = new ArrayList<>();
    List<Update.Change> planned = new ArrayList<>();
    changes.forEach(
        (scan, change) -> {
          ViewConditions view = requireNonNull(views.get(scan));
          Map<ColumnRef, Expression> values = change.newValues();
          computed.putAll(values);
          output.addAll(Plans.concat(scan.output(), values.keySet()));
          output.addAll(view.otherColumns());
          planned.add(
              new Update.Change(
                  change.target.within(scan.partitions()).target(true).through(view.rules(false)),
                  change.assigned()));
        });
    return new BoundStatement(
        Plans.extend(block.beforeGrouping.attachTo(rows), computed),
        output,
        List.of(),
        input -> new Update(input, planned, isJoin(), update.ignore()));
  }

  private Source sourceOf(Field field) {
    return sources.stream()
        .filter(source -> source.alias().equals(field.table()))
        .filter(source -> source.rows().fields().get(0).database().equals(field.database()))
        .findFirst()
        .orElseThrow();
  }

  /** The columns of a table under their own names, which its defaults use. */
  private List<Field> rowOf(LogicalScan scan) {
    return sources.stream()
        .flatMap(source -> source.leaves().stream())
        .filter(leaf -> leaf.rows().plan() == scan)
        .findFirst()
        .orElseThrow()
        .rows()
        .fields();
  }

  /** A row that moved through one alias could not be found again through another. */
  private static void checkKeysStay(Map<LogicalScan, RowChange> changes) {
    changes.forEach(
        (scan, change) -> {
          for (LogicalScan other : changes.keySet()) {
            if (other != scan
                && other.table() == scan.table()
                && !Collections.disjoint(change.assigned(), placingColumns(scan.table()))) {
              throw new SqlException(ErrorCode.KEY_UPDATED_TWICE, scan.alias(), other.alias());
            }
          }
        });
  }

  private static List<Column> placingColumns(Table table) {
    return Plans.concat(
        table.clusteredKey().columns(),
        table.partitioning() == null ? List.of() : table.partitioning().columns());
  }

  private boolean isJoin() {
    return sources.size() > 1 || sources.get(0).isJoin();
  }

  private QueryBlock block() {
    return new QueryBlock(environment.insideWrite(true), from.fields(), Clause.WHERE);
  }

  /**
   * The rows that the statement applies to. Those of the tables that it changes are locked
   * exclusively from the start.
   */
  private LogicalPlan rows(QueryBlock block) {
    needToReadUnchanged();
    LogicalPlan locked =
        binding.lock(from.plan(), changed, Locking.EXCLUSIVE, verb.equals("UPDATE") && !isJoin());
    LogicalPlan matching = block.filter(locked, statement.where());
    List<SortKey> order = SelectBinder.sortKeys(statement.orderBy(), block);
    if (!block.aggregates.isEmpty()) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    }
    return SelectBinder.sortAndLimit(
        block.afterGrouping.attachTo(matching), order, statement.limit(), binding);
  }

  /** A table that is only joined tells its count of rows, even if none of its columns is named. */
  private void needToReadUnchanged() {
    for (Source source : sources) {
      Relation relation = source.relation();
      if (relation != null
          && !Lists.anyMatch(
              source.leaves(), leaf -> leaf.isTable() && changed.contains(leaf.scan()))) {
        binding.needs.toRead(relation, false);
      }
    }
  }
}
