package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.ArrayCalls;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.Lists;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds what a table's definition adds to a write: defaults, generated columns, checks and foreign
 * keys.
 */
final class TargetBinder {
  private final Table table;
  private final Binding binding;
  private final Set<Column> undefaulted = new LinkedHashSet<>();

  private @Nullable List<Partition> partitions;

  /** Whether a column without a default starts as NULL, for a trigger to fill in. */
  private boolean awaitsTrigger;

  TargetBinder(Table table, Binding binding) {
    this.table = table;
    this.binding = binding;
  }

  /** Binds SQL from the catalog, in which names are those of one row's fields. */
  static Expression stored(String sql, List<Field> row, Binding binding) {
    return stored(sql, row, "", binding);
  }

  /** The errors of a multi-valued index's expression name that index. */
  private static Expression stored(String sql, List<Field> row, String index, Binding binding) {
    QueryBlock block = new QueryBlock(Environment.of(binding, null, false), row, Clause.ASSIGNMENT);
    Expr parsed = Parser.parseExpression(sql, ParserOptions.DEFAULT);
    Expr.Cast array = Expr.Cast.toArrayIn(parsed);
    return array == null
        ? block.expressions.bind(parsed)
        : ArrayCalls.indexed(block.expressions.bind(array.value()), array.type().type(), index);
  }

  private static String indexOfArray(Column column, Table table) {
    return table.indexes().stream()
        .filter(index -> column.equals(index.array()))
        .map(Index::name)
        .findAny()
        .orElse("");
  }

  static boolean asksForDefault(Expr value, Column column) {
    return value instanceof Expr.Default word
        && (word.column() == null || column.generation() != null);
  }

  /** {@code DEFAULT(column)}. */
  static Expression declaredDefault(Field.@Nullable Origin origin, Binding binding) {
    if (origin == null) {
      return Constant.NULL;
    }
    Column column = origin.column();
    if (column.hasExpressionDefault()) {
      throw new SqlException(ErrorCode.DEFAULT_OF_EXPRESSION);
    }
    if (column.autoIncrement()) {
      return Constant.zero(column.type());
    }
    TargetBinder binder = new TargetBinder(origin.table(), binding);
    Expression value = binder.defaultOf(column, List.of());
    if (!binder.undefaulted.isEmpty()) {
      throw new SqlException(ErrorCode.NO_DEFAULT_FOR_FIELD, column.name());
    }
    return value;
  }

  /** A column's default, of its type. It is NULL for a column whose value the write computes. */
  Expression defaultOf(Column column, List<Field> row) {
    if (column.defaultSql() != null) {
      return Functions.assign(
          stored(column.defaultSql(), row, binding), column.name(), column.type());
    }
    if (column.defaultsToNull() || column.autoIncrement() || column.generation() != null) {
      return new Constant(null, column.type());
    }
    if (column.type().kind() == TypeKind.ENUM && !column.defaultDropped()) {
      return new Constant(1L, column.type());
    }
    undefaulted.add(column);
    return column.nullable() || awaitsTrigger
        ? new Constant(null, column.type())
        : Constant.zero(column.type());
  }

  void expectInsertTriggers() {
    awaitsTrigger =
        Lists.anyMatch(
            binding.context.schema().triggersOf(table),
            trigger -> trigger.time() == TriggerTime.BEFORE_INSERT);
  }

  /**
   * Limits the write to some partitions, unless given null. No cascade reaches a table that has
   * any.
   */
  TargetBinder within(@Nullable List<Partition> chosen) {
    partitions = chosen;
    return this;
  }

  void checkAssignable(Column column) {
    if (column.generation() != null) {
      throw new SqlException(ErrorCode.VALUE_FOR_GENERATED_COLUMN, column.name(), table.name());
    }
  }

  /**
   * @param changesRows whether the statement may change or delete rows, and not only add them
   */
  WriteTarget target(boolean changesRows) {
    Map<Table, TableRules> rules = new HashMap<>();
    Deque<Table> reached = new ArrayDeque<>(List.of(table));
    Schema schema = binding.context.schema();
    while (!reached.isEmpty()) {
      Table next = reached.remove();
      if (rules.containsKey(next)) {
        continue;
      }
      List<Reference> parents = schema.referencesFrom(next);
      List<Reference> children =
          changesRows && !next.isTemporary() ? schema.referencesTo(SchemaName.of(next)) : List.of();
      rules.put(next, rules(next, parents, children));
      parents.stream()
          .map(Reference::parent)
          .filter(Objects::nonNull)
          .forEach(parent -> binding.useRelated(parent, false));
      for (Reference reference : children) {
        boolean cascades =
            reference.key().onDelete().changesChildren()
                || reference.key().onUpdate().changesChildren();
        binding.useRelated(reference.child(), cascades);
        if (cascades) {
          reached.add(reference.child());
        }
      }
    }
    return new WriteTarget(table, rules, List.copyOf(undefaulted));
  }

  private TableRules rules(Table of, List<Reference> parents, List<Reference> children) {
    BoundQuery row = FromBinder.scan(of, of.name(), Locking.NONE, binding.ids);
    Map<Column, Expression> generated = new LinkedHashMap<>();
    Map<Column, Expression> timestamps = new LinkedHashMap<>();
    for (Column column : of.columns()) {
      if (column.generation() != null) {
        generated.put(
            column,
            Functions.assign(
                stored(column.generation().sql(), row.fields(), indexOfArray(column, of), binding),
                column.name(),
                column.type()));
      } else if (column.updatesToNow()) {
        timestamps.put(
            column,
            Functions.assign(
                stored("now(" + column.type().scale() + ")", List.of(), binding),
                column.name(),
                column.type()));
      }
    }
    Map<String, Expression> checks = new LinkedHashMap<>();
    for (Check check : of.checks()) {
      if (check.enforced()) {
        checks.put(check.name(), Functions.condition(stored(check.sql(), row.fields(), binding)));
      }
    }
    return new TableRules(
        of,
        row.plan().output(),
        generated,
        timestamps,
        checks,
        parents,
        children,
        PartitionBinder.choice(of, partitions, binding.context));
  }
}
