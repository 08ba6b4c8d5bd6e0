package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalSingleRow;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the subqueries in a block's expressions, each to an Apply. */
final class SubqueryBinder {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

  /** EXISTS, ANY or ALL, seen as asking whether some row passes a test, or the opposite. */
  private record Search(LogicalPlan rows, @Nullable Expression test, boolean negated) {}

  private final QueryBlock block;

  SubqueryBinder(QueryBlock block) {
    this.block = block;
  }

  private BoundQuery bind(Query query) {
    return QueryBinder.bind(query, block.environment.inside(block, block.freesLiterals()));
  }

  /** The columns of a subquery that must give at most one row. */
  List<Expression> scalar(Query query) {
    BoundQuery subquery = bind(query);
    LogicalPlan plan = subquery.plan();
    block
        .extensions()
        .addSubquery(
            hasOneRow(plan) ? plan : new LogicalSingleRow(guarded(plan)),
            JoinType.INNER,
            null,
            null);
    return subquery.columns().stream().<Expression>map(ColumnRef::asNullable).toList();
  }

  /**
   * Keeps a subquery in a branch that is not taken from failing with too many rows. One that reads
   * no outer row is left alone, so that it runs only once; so is one above computed group keys,
   * which a subquery cannot refer to.
   */
  private LogicalPlan guarded(LogicalPlan subquery) {
    boolean canSeeGuards =
        block.extensions() == block.beforeGrouping
            || block.groupKeys.stream().allMatch(ColumnRef.class::isInstance);
    return canSeeGuards && !Plans.outerColumns(subquery).isEmpty()
        ? Plans.filter(subquery, block.guards.conditions())
        : subquery;
  }

  private static boolean hasOneRow(LogicalPlan plan) {
    if (plan instanceof LogicalProject || plan instanceof LogicalSort) {
      return hasOneRow(plan.inputs().get(0));
    }
    return plan instanceof LogicalAggregate aggregate
        ? aggregate.keys().isEmpty()
        : plan instanceof LogicalValues values && values.tuples().size() == 1;
  }

  /** The three-valued outcome of an EXISTS, IN, ANY or ALL. */
  Expression predicate(Expr predicate) {
    Search search = search(predicate);
    boolean nullable = search.test != null && search.test.nullable();
    ColumnRef mark = block.ids().temporary("found", SqlType.BOOLEAN, nullable);
    block.extensions().addSubquery(search.rows, JoinType.MARK, search.test, mark);
    return search.negated ? Expressions.not(mark) : mark;
  }

  /**
   * Binds such a predicate as a semi or anti join, which is right where false and unknown both drop
   * the row. Returns false, having done nothing, for any other condition.
   */
  boolean bindAsFilter(Expr condition) {
    Expr predicate = condition;
    boolean negated = false;
    while (predicate instanceof Expr.Operation operation && operation.name().equals("not")) {
      predicate = operation.arguments().get(0);
      negated = !negated;
    }
    if (!(predicate instanceof Expr.Exists || predicate instanceof Expr.Quantified)) {
      return false;
    }
    Search search = search(predicate);
    boolean anti = negated != search.negated;
    List<Expression> tests = search.test == null ? List.of() : Expressions.conjuncts(search.test);
    if (anti) {
      tests = tests.stream().map(Expressions::trueOrUnknown).toList();
    }
    block
        .extensions()
        .addSubquery(
            Plans.filter(search.rows, tests), anti ? JoinType.ANTI : JoinType.SEMI, null, null);
    return true;
  }

  private Search search(Expr predicate) {
    if (!(predicate instanceof Expr.Quantified quantified)) {
      return new Search(withoutLimit(bind(((Expr.Exists) predicate).query()).plan()), null, false);
    }
    List<Expression> value =
        block.expressions.row(quantified.value()).stream().map(block::repeatable).toList();
    BoundQuery subquery = bind(quantified.query());
    String comparison =
        quantified.all()
            ? requireNonNull(OPPOSITES.get(quantified.comparison()))
            : quantified.comparison();
    if (!comparison.equals("=")) {
      RowComparisons.ofWidth(1, value);
    }
    return new Search(
        subquery.plan(),
        RowComparisons.compare(comparison, value, subquery.columns()),
        quantified.all());
  }

  /** The LIMIT 1 that is often written in an EXISTS makes no difference to it. */
  private static LogicalPlan withoutLimit(LogicalPlan plan) {
    return plan instanceof LogicalProject project
            && project.input() instanceof LogicalLimit limit
            && limit.offset().equals(Constant.of(0))
            && limit.count().equals(Constant.of(1))
        ? limit.input()
        : plan;
  }
}
