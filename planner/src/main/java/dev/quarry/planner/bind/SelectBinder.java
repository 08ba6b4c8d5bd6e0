package dev.quarry.planner.bind;

import com.google.common.collect.Iterables;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Binds the clauses of one SELECT, and stacks their operators in the order that SQL gives them. */
final class SelectBinder {
  private final Query.Select select;
  private final QueryBlock block;
  private final PlanningContext context;
  private final Extensions windows = new Extensions();
  private LogicalPlan plan;
  private List<Field> items = List.of();
  private List<Expression> having = List.of();
  private List<SortKey> order = List.of();

  private SelectBinder(Query.Select select, BoundQuery from, Environment environment) {
    this.select = select;
    context = environment.binding().context;
    block = new QueryBlock(environment, from.fields(), Clause.WHERE);
    block.selectList = new SelectList(select.items(), from.fields());
    Resolutions resolutions = environment.binding().resolutions;
    if (resolutions != null) {
      resolutions.addItems(select, block.selectList.expanded());
    }
    block.rollup = select.rollup();
    block.windows.define(select.windows());
    plan = from.plan();
  }

  static BoundQuery bind(Query.Select select, BoundQuery from, Environment environment) {
    return new SelectBinder(select, from, environment).bind();
  }

  private BoundQuery bind() {
    plan = block.filter(plan, select.where());
    bindGroupKeys();
    block.clause = Clause.SELECT;
    items =
        Lists.map(
            block.selectList.bind(block),
            item ->
                block.isRolledUpMember(item.value())
                    ? Field.computed(item.name(), block.asShown(item.value()))
                    : item);
    if (select.having() != null) {
      block.clause = Clause.HAVING;
      having = Expressions.conjuncts(block.expressions.condition(select.having()));
    }
    ReportClauses report = new ReportClauses(select, block);
    boolean grouped = !block.groupKeys.isEmpty() || !block.aggregates.isEmpty();
    order = sortKeys(select.orderBy(), block);
    // Rows that come from no FROM clause are those of a set operation.
    boolean compound = select.from() == null && !block.fields.isEmpty();
    if (block.windows.results().isEmpty() ? !grouped && !block.aggregates.isEmpty() : compound) {
      int number =
          1 + Iterables.indexOf(sortValues(), value -> value.readsAnyOf(block.aggregates.values()));
      throw new SqlException(
          compound ? ErrorCode.AGGREGATE_ORDER_FOR_UNION : ErrorCode.AGGREGATE_ORDER_WITHOUT_GROUPS,
          Math.max(1, number));
    }
    block.windows.checkDefinitions();
    block.windows.steps().forEach(windows::add);

    plan = block.beforeGrouping.attachTo(plan);
    List<Boolean> copied = Lists.map(items, item -> isCopied(item.value()));
    if (!block.groupKeys.isEmpty() || !block.aggregates.isEmpty()) {
      group(report);
    }
    Extensions afterWindows = block.afterGrouping.splitOff(step -> false, block.windows.results());
    Extensions afterSorting = effectsAfterSorting();
    plan = Plans.filter(block.afterGrouping.attachTo(plan), having);
    plan = report.qualify(afterWindows.attachTo(windows.attachTo(plan)));
    if (select.distinct()) {
      removeDuplicates(report);
    }
    plan = report.limitEachKey(plan, order);
    items =
        block.environment.binding().definesTable()
            ? block.selectList.declared(
                items,
                context.has(SqlMode.STRICT_TRANS_TABLES) || context.has(SqlMode.STRICT_ALL_TABLES))
            : withTemporaryTypes(copied);
    return Filling.isAskedFor(select)
        ? Filling.apply(select, afterSorting.attachTo(plan), items, order, block)
        : BoundQuery.project(
            afterSorting.attachTo(report.sortAndLimit(plan, order)), items, block.ids());
  }

  /**
   * As in MySQL, {@code @n := @n + 1} numbers the sorted rows, and a stored function is called for
   * those within the limit, unless an earlier clause needs it.
   */
  private Extensions effectsAfterSorting() {
    Binding binding = block.environment.binding();
    if (!(binding.assignsVariables() || binding.callsStoredFunction)
        || select.distinct()
        || windows.size() > 0
        || !select.reporting().equals(Query.Reporting.NONE)) {
      return new Extensions();
    }
    Extensions late = block.afterGrouping.splitOff(step -> !Plans.isDeterministic(step), Set.of());
    if (Collections.disjoint(
        late.output(), Expressions.columnsOf(Plans.concat(having, sortValues())))) {
      return late;
    }
    late.moveTo(block.afterGrouping);
    return late;
  }

  private List<Field> withTemporaryTypes(List<Boolean> copied) {
    List<Field> typed = new ArrayList<>(items);
    for (int i = 0; i < typed.size(); i++) {
      if (copied.get(i)) {
        typed.set(i, items.get(i).withValue(TemporaryTypes.ofResult(items.get(i).value())));
      }
    }
    return typed;
  }

  /** Whether MySQL would send a computed item from a temporary table. */
  private boolean isCopied(Expression value) {
    boolean needsTable =
        select.distinct() || !Lists.allMatch(block.groupKeys, ColumnRef.class::isInstance);
    return needsTable
        && !select.rollup()
        && !block.environment.binding().isInsideQuery()
        && !(value instanceof ColumnRef)
        && value.readsColumn()
        && !value.readsAnyOf(block.aggregates.values());
  }

  private void bindGroupKeys() {
    block.clause = Clause.GROUP_BY;
    for (Expr key : select.groupBy()) {
      Field item = block.selectList.atPosition(key, block);
      if (item == null && key instanceof Expr.Name name) {
        item = groupedItem(name);
      }
      block.groupKeys.add(item != null ? item.value() : block.expressions.bind(key));
    }
  }

  /** A column wins over an alias, but a selected column settles which of several is meant. */
  private @Nullable Field groupedItem(Expr.Name name) {
    block.selectList.checkUnambiguous(name, block);
    long columns =
        Lists.filter(
                block.fields,
                field -> field.name().equalsIgnoreCase(name.column()) && field.isIn(null, null))
            .size();
    return columns != 1 ? block.selectList.find(name, block) : null;
  }

  /** In ORDER BY an alias wins over a column, unless it is inside an expression. */
  static List<SortKey> sortKeys(List<Query.Order> orderBy, QueryBlock block) {
    block.clause = Clause.ORDER_BY;
    List<SortKey> keys = new ArrayList<>();
    for (Query.Order key : orderBy) {
      Field item =
          key.expression() instanceof Expr.Name name
              ? block.selectList.find(name, block)
              : block.selectList.atPosition(key.expression(), block);
      Expression value =
          item != null
              ? item.value()
              : block.selectList.shownFor(block.expressions.bind(key.expression()));
      keys.add(new SortKey(block.asShown(Functions.settle(value)), key.descending()));
    }
    return keys;
  }

  static LogicalPlan sortAndLimit(
      LogicalPlan input, List<SortKey> order, Query.@Nullable Limit limit, Binding binding) {
    List<SortKey> keys =
        Lists.filter(
            order,
            key ->
                !(key.expression() instanceof Constant || key.expression() instanceof Parameter));
    LogicalPlan sorted = keys.isEmpty() ? input : new LogicalSort(input, keys);
    return limit == null
        ? sorted
        : new LogicalLimit(
            sorted,
            LiteralBinder.rowCount(limit.offset(), binding),
            LiteralBinder.rowCount(limit.count(), binding));
  }

  private void group(ReportClauses report) {
    Rollup rollup =
        select.rollup()
            ? new Rollup(plan, block, select.reporting().groupingSets(), groupsAreCopied())
            : null;
    Grouping grouping =
        rollup != null ? rollup.grouping() : new Grouping(plan, block.groupKeys, block.ids());
    ErrorCode error =
        block.groupKeys.isEmpty()
            ? ErrorCode.MIX_OF_GROUP_FUNCTION_AND_FIELDS
            : ErrorCode.FIELD_NOT_IN_GROUP;
    // MySQL lets a whole item be a computed key, but does not look for keys inside an item.
    List<Expression> selected =
        Lists.map(
            items,
            item ->
                rollup != null || grouping.isComputedKey(item.value())
                    ? grouping.restate(item.value())
                    : item.value());
    restateOver(grouping);
    check(
        grouping,
        selected,
        (number, column) -> new SqlException(error, number, "SELECT list", column));
    having = Lists.map(having, grouping::restate);
    check(
        grouping,
        having,
        (number, column) -> new SqlException(error, number, "HAVING clause", column));
    if (block.groupKeys.isEmpty()) {
      order = List.of(); // there is one row
    }
    check(
        grouping,
        sortValues(),
        (number, column) -> new SqlException(error, number, "ORDER BY clause", column));
    check(
        grouping,
        Plans.concat(
            block.afterGrouping.rewrite(grouping::restate), windows.rewrite(grouping::restate)),
        (number, column) -> new SqlException(error, number, "SELECT list", column));
    check(
        grouping,
        report.restateOverGroups(grouping),
        (number, column) -> new SqlException(error, number, "QUALIFY or LIMIT BY clause", column));
    plan = rollup == null ? grouping.build(block.aggregates) : rollup.build(block.aggregates);
    having = rollup == null ? having : report.havingOver(rollup, having);
    if (rollup != null && order.isEmpty() && !select.distinct() && windows.size() == 0) {
      order = rollup.order();
    }
  }

  /** Whether MySQL would pass the groups through a temporary table. */
  private boolean groupsAreCopied() {
    return !order.isEmpty()
        || select.distinct()
        || windows.size() > 0
        || block.environment.binding().isInsideQuery()
        || block.fields.stream()
                .filter(field -> block.groupKeys.contains(field.value()))
                .map(Field::table)
                .distinct()
                .count()
            > 1;
  }

  private void removeDuplicates(ReportClauses report) {
    Grouping grouping = new Grouping(plan, Lists.map(items, Field::value), block.ids());
    grouping.determineNothing();
    Set<ColumnRef> unselected = new HashSet<>(block.aggregates.values());
    unselected.removeIf(result -> Lists.anyMatch(items, item -> item.value().equals(result)));
    List<Expression> sorted =
        Lists.map(
            sortValues(),
            value ->
                block.computesKeyFromAlias || grouping.isComputedKey(value)
                    ? grouping.restate(value)
                    : value);
    int number = 1 + Iterables.indexOf(sorted, value -> value.readsAnyOf(unselected));
    if (number > 0 && context.has(SqlMode.ONLY_FULL_GROUP_BY)) {
      throw new SqlException(ErrorCode.AGGREGATE_NOT_IN_DISTINCT_SELECT, number);
    }
    restateOver(grouping);
    check(
        grouping,
        Plans.concat(sorted, report.restateOverDistinctRows(grouping)),
        (key, column) -> new SqlException(ErrorCode.ORDER_NOT_IN_DISTINCT_SELECT, key, column));
    plan = grouping.build(Map.of());
  }

  private void restateOver(Grouping grouping) {
    items = Lists.map(items, item -> item.withValue(grouping.restate(item.value())));
    order = Expressions.mapKeys(order, grouping::restate);
  }

  private List<Expression> sortValues() {
    return Lists.map(order, SortKey::expression);
  }

  /** Carries the columns that are not keys through the grouping, if ONLY_FULL_GROUP_BY allows. */
  private void check(
      Grouping grouping,
      List<? extends Expression> values,
      BiFunction<Integer, String, SqlException> error) {
    for (int i = 0; i < values.size(); i++) {
      for (ColumnRef column : values.get(i).columns()) {
        if (grouping.carry(column)
            && context.has(SqlMode.ONLY_FULL_GROUP_BY)
            && !block.anyValues.contains(column)
            && !grouping.determines(column, block.environment.binding())) {
          for (Field field : block.fields) {
            if (field.value().equals(column)) {
              block.environment.binding().failGrouping(error.apply(i + 1, field.fullName()));
            }
          }
        }
      }
    }
  }
}
