package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.View;
import dev.quarry.expression.SortKey;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Binds a use of a view. For reading, a view is a derived table. For writing and locking it is
 * merged: its tables are read as if the statement had named them.
 */
public final class ViewBinder {
  private final View view;
  private final String alias;
  private final Binding binding;

  ViewBinder(View view, String alias, Binding binding) {
    this.view = view;
    this.alias = alias;
    this.binding = binding;
  }

  /**
   * Whether a view is updatable in the sense of {@code information_schema.VIEWS}. It need not be in
   * the schema yet. As in MySQL, some writes through such a view are still refused.
   */
  public static boolean isUpdatable(View view, PlanningContext context) {
    Binding binding = new Binding(context);
    binding.describing = true;
    Source source = new ViewBinder(view, view.name(), binding).merge(true);
    return source != null && source.isUpdatable();
  }

  BoundQuery read() {
    BoundQuery rows =
        inside(
            (query, environment) ->
                FromBinder.rename(
                    QueryBinder.bindTable(query, environment),
                    view.database(),
                    alias,
                    view.columnNames()));
    binding.sharedQueries.add(view, rows);
    return rows;
  }

  /** Null if the view's rows do not each stand for one row of its tables. */
  @Nullable Source merge() {
    return merge(view.algorithm() == View.Algorithm.MERGE);
  }

  private @Nullable Source merge(boolean evenWithRowSubqueries) {
    return view.algorithm() == View.Algorithm.TEMPTABLE
        ? null
        : inside((query, scope) -> Optional.ofNullable(merge(query, scope, evenWithRowSubqueries)))
            .orElse(null);
  }

  private @Nullable Source merge(Query query, Environment scope, boolean evenWithRowSubqueries) {
    if (query instanceof Query.With with) {
      return merge(with.query(), scope.with(with.tables()), evenWithRowSubqueries);
    }
    if (!(query instanceof Query.Select select)
        || select.from() == null
        || select.distinct()
        || !select.groupBy().isEmpty()
        || select.having() != null
        || !select.reporting().equals(Query.Reporting.NONE)
        || Filling.isAskedFor(select)
        || select.limit() != null) {
      return null;
    }
    Sources from = FromBinder.bindMerged(select.from(), scope);
    QueryBlock block = new QueryBlock(scope, from.rows().fields(), Clause.WHERE);
    block.selectList = new SelectList(select.items(), from.rows().fields());
    block.windows.define(select.windows());
    List<Source> reread = new ArrayList<>();
    binding.subqueryTables = reread;
    LogicalPlan filtered = block.filter(from.rows().plan(), select.where());
    binding.subqueryTables = null;
    boolean rereadsItsTables =
        from.named().stream()
            .flatMap(part -> part.leaves().stream())
            .anyMatch(
                own ->
                    own.isTable()
                        && Lists.anyMatch(reread, other -> other.relation() == own.relation()));
    block.clause = Clause.SELECT;
    List<Field> items =
        Lists.map(
            block.selectList.bind(block), item -> item.withValue(block.repeatable(item.value())));
    boolean hasRowSubqueries = block.afterGrouping.hasCorrelatedSubquery();
    List<SortKey> order = SelectBinder.sortKeys(select.orderBy(), block);
    if (!block.aggregates.isEmpty()
        || !block.windows.results().isEmpty()
        || (hasRowSubqueries && !evenWithRowSubqueries)) {
      return null;
    }
    LogicalPlan plan =
        SelectBinder.sortAndLimit(block.afterGrouping.attachTo(filtered), order, null, binding);
    boolean writable = !hasOuterJoin(select.from()) && !rereadsItsTables;
    return new Source(
        alias,
        view,
        FromBinder.rename(new BoundQuery(plan, items), view.database(), alias, view.columnNames()),
        new Source.Merged(from.named(), filtered, writable));
  }

  private static boolean hasOuterJoin(TableReference from) {
    return from instanceof TableReference.Joined join
        && (join.kind() != TableReference.Kind.INNER
            || hasOuterJoin(join.left())
            || hasOuterJoin(join.right()));
  }

  private <T> T inside(BiFunction<Query, Environment, T> binder) {
    if (!binding.viewsBeingBound.add(view)) {
      throw new SqlException(ErrorCode.VIEW_RECURSIVE, view.database(), view.name());
    }
    List<Source> gatheredOutside = binding.subqueryTables;
    binding.subqueryTables = null;
    try {
      binding.descend();
      T bound =
          binding.needs.inside(
              view,
              () ->
                  binder.apply(
                      (Query) Parser.parse(view.query(), ParserOptions.DEFAULT),
                      Environment.of(binding, view.database(), false)));
      binding.ascend();
      return bound;
    } catch (SqlException failure) {
      throw switch (failure.code()) {
        case NO_SUCH_TABLE, BAD_DATABASE, BAD_FIELD, VIEW_WRONG_LIST, DOES_NOT_EXIST ->
            new SqlException(ErrorCode.VIEW_INVALID, view.database(), view.name());
        default -> failure;
      };
    } finally {
      binding.viewsBeingBound.remove(view);
      binding.subqueryTables = gatheredOutside;
    }
  }
}
