package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.Update;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Binds UPDATE and DELETE, of one table or of a join: a locking read of the rows, under the write.
 */
final class ChangeBinder {
  private final Dml.Target statement;
  private final Environment environment;
  private final Binding binding;
  private final String verb;
  private final BoundQuery from;

  /** The scans of the tables that the statement names itself. */
  private final Map<TableReference.Named, LogicalScan> scans = new LinkedHashMap<>();

  private final List<TableReference> sources = new ArrayList<>();

  private ChangeBinder(Dml.Target statement, String verb, Environment outside) {
    this.statement = statement;
    this.verb = verb;
    environment = outside.with(statement.with());
    binding = environment.binding();
    from = FromBinder.bind(Query.Select.of(List.of(), statement.tables()), environment);
    collect(statement.tables());
  }

  private void collect(TableReference reference) {
    if (reference instanceof TableReference.Joined join) {
      collect(join.left());
      collect(join.right());
    } else {
      sources.add(reference);
    }
  }

  private static String aliasOf(TableReference source) {
    return source instanceof TableReference.Named named
        ? Objects.requireNonNullElse(named.alias(), named.name().name())
        : source instanceof TableReference.Derived derived
            ? String.valueOf(derived.alias())
            : ((TableReference.JsonTable) source).alias();
  }

  /** The scan of a table that the statement changes. */
  private LogicalScan scanOf(TableReference source) {
    String alias = aliasOf(source);
    if (!(source instanceof TableReference.Named named)
        || environment.commonTable(named.name()) != null) {
      throw new SqlException(ErrorCode.NON_UPDATABLE_TABLE, alias, verb);
    }
    Table table = binding.tableToWrite(named.name(), verb);
    Field first =
        from.fields().stream()
            .filter(
                field -> field.table().equals(alias) && field.database().equals(table.database()))
            .findFirst()
            .orElseThrow();
    return scans.computeIfAbsent(
        named, key -> requireNonNull(scanWith(first.column(), from.plan())));
  }

  private static @Nullable LogicalScan scanWith(ColumnRef column, LogicalPlan plan) {
    if (plan instanceof LogicalScan scan) {
      return scan.output().contains(column) ? scan : null;
    }
    return plan.inputs().stream()
        .map(input -> scanWith(column, input))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  static BoundStatement bind(Dml.Delete delete, Environment environment) {
    ChangeBinder binder = new ChangeBinder(delete.target(), "DELETE", environment);
    List<TableReference> named =
        delete.tables().isEmpty()
            ? binder.sources
            : delete.tables().stream().map(binder::sourceNamed).toList();
    List<WriteTarget> targets = new ArrayList<>();
    List<ColumnRef> output = new ArrayList<>();
    for (TableReference source : named) {
      LogicalScan scan = binder.scanOf(source);
      if (output.contains(scan.output().get(0))) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, scan.alias());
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

  private TableReference sourceNamed(TableName name) {
    List<TableReference> found =
        sources.stream().filter(source -> aliasOf(source).equals(name.name())).toList();
    for (TableReference source : found) {
      if (!(source instanceof TableReference.Named named)
          || (name.database() == null && named.alias() != null)
          || named
              .name()
              .databaseOr(environment.database())
              .equals(name.databaseOr(environment.database()))) {
        return source;
      }
    }
    throw new SqlException(ErrorCode.UNKNOWN_TABLE, name.name(), "MULTI DELETE");
  }

  static BoundStatement bind(Dml.Update update, Environment environment) {
    return new ChangeBinder(update.target(), "UPDATE", environment).update(update);
  }

  private BoundStatement update(Dml.Update update) {
    QueryBlock names = new QueryBlock(environment, from.fields(), Clause.ASSIGNMENT);
    List<Field> assigned =
        update.assignments().stream()
            .map(assignment -> names.resolve(assignment.column()))
            .toList();
    List<LogicalScan> owners = assigned.stream().map(field -> scanOf(sourceOf(field))).toList();
    QueryBlock block = block();
    LogicalPlan rows = rows(block);
    block.clause = Clause.ASSIGNMENT;
    Map<LogicalScan, TargetBinder> targets = new LinkedHashMap<>();
    Map<LogicalScan, RowChange> changes = new LinkedHashMap<>();
    for (int i = 0; i < assigned.size(); i++) {
      LogicalScan owner = owners.get(i);
      TargetBinder target =
          targets.computeIfAbsent(owner, scan -> new TargetBinder(scan.table(), binding));
      List<Field> row =
          from.fields().stream().filter(field -> owner.output().contains(field.value())).toList();
      changes
          .computeIfAbsent(owner, scan -> new RowChange(target, block, row, !isJoin()))
          .assign(
              requireNonNull(assigned.get(i).origin()).column(),
              update.assignments().get(i).value());
    }
    checkKeysStay(changes);
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    List<ColumnRef> output = new ArrayList<>();
    List<Update.Change> planned = new ArrayList<>();
    changes.forEach(
        (scan, change) -> {
          Map<ColumnRef, Expression> values = change.newValues();
          computed.putAll(values);
          output.addAll(Plans.concat(scan.output(), values.keySet()));
          planned.add(
              new Update.Change(requireNonNull(targets.get(scan)).target(true), change.assigned()));
        });
    return new BoundStatement(
        Plans.extend(block.beforeGrouping.attachTo(rows), computed),
        output,
        List.of(),
        input -> new Update(input, planned, isJoin(), update.ignore()));
  }

  private TableReference sourceOf(Field field) {
    return sources.stream()
        .filter(source -> aliasOf(source).equals(field.table()))
        .filter(
            source ->
                field.database().isEmpty()
                    || !(source instanceof TableReference.Named named)
                    || named.name().databaseOr(environment.database()).equals(field.database()))
        .findFirst()
        .orElseThrow();
  }

  /** A row that moved through one alias could not be found again through another. */
  private static void checkKeysStay(Map<LogicalScan, RowChange> changes) {
    changes.forEach(
        (scan, change) -> {
          for (LogicalScan other : changes.keySet()) {
            if (other != scan
                && other.table() == scan.table()
                && !Collections.disjoint(
                    change.assigned(), scan.table().clusteredKey().columns())) {
              throw new SqlException(ErrorCode.KEY_UPDATED_TWICE, scan.alias(), other.alias());
            }
          }
        });
  }

  private boolean isJoin() {
    return sources.size() > 1;
  }

  private QueryBlock block() {
    return new QueryBlock(
        environment.withTarget(scans.values().iterator().next().table()),
        from.fields(),
        Clause.WHERE);
  }

  /**
   * The rows that the statement applies to. Those of the tables that it changes are locked
   * exclusively from the start.
   */
  private LogicalPlan rows(QueryBlock block) {
    LogicalPlan locked =
        from.plan()
            .rewrite(
                node ->
                    node instanceof LogicalScan scan && scans.containsValue(scan)
                        ? scan.withLocking(
                            binding.lock(
                                scan.table(),
                                Locking.EXCLUSIVE,
                                verb.equals("UPDATE") && !isJoin()))
                        : node);
    LogicalPlan matching = block.filter(locked, statement.where());
    List<SortKey> order = SelectBinder.sortKeys(statement.orderBy(), block);
    if (!block.aggregates.isEmpty()) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    }
    return SelectBinder.sortAndLimit(
        block.afterGrouping.attachTo(matching), order, statement.limit(), binding);
  }
}
