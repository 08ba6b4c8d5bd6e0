package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.SubqueryValue;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.typing.Functions;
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
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the subqueries in a block's expressions, each to an Apply. */
final class SubqueryBinder {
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
    if (!hasOneRow(plan) && mustFailLate(plan)) {
      return counted(subquery);
    }
    block
        .extensions()
        .addSubquery(
            hasOneRow(plan) ? guardedWithin(plan) : new LogicalSingleRow(guarded(plan)),
            JoinType.INNER,
            null,
            null);
    return subquery.columns().stream().<Expression>map(ColumnRef::asNullable).toList();
  }

  /**
   * A subquery that reads no outer row runs once, even if no row needs it. In a plain condition
   * that is left so, since its value may then be sought in an index.
   */
  private boolean mustFailLate(LogicalPlan subquery) {
    boolean inCondition = block.clause == Clause.WHERE || block.clause == Clause.ON;
    return block.environment.binding().ignoresErrors()
        || ((!inCondition || block.guards.isInBranch()) && Plans.outerColumns(subquery).isEmpty());
  }

  /** The subquery's columns, as values that fail where they are used if it has several rows. */
  private List<Expression> counted(BoundQuery subquery) {
    List<AggregateCall> calls = new ArrayList<>();
    subquery
        .columns()
        .forEach(
            column ->
                calls.add(new AggregateCall(AggregateFunction.ANY_VALUE, List.of(column), false)));
    calls.add(new AggregateCall(AggregateFunction.COUNT, List.of(), false));
    List<ColumnRef> results = Lists.map(calls, block.ids()::resultOf);
    LogicalPlan firstTwo = new LogicalLimit(subquery.plan(), Constant.of(0), Constant.of(2));
    block
        .extensions()
        .addSubquery(
            new LogicalAggregate(firstTwo, List.of(), calls, results), JoinType.INNER, null, null);
    ColumnRef rows = results.get(results.size() - 1);
    boolean ignores = block.environment.binding().ignoresErrors();
    return Lists.map(
        results.subList(0, results.size() - 1),
        value -> SubqueryValue.of(Functions.asPlainValue(value), rows, ignores));
  }

  /** Keeps a subquery in a branch that is not taken from running, and so from failing. */
  private LogicalPlan guarded(LogicalPlan subquery) {
    List<Expression> guards = guardsFor(subquery);
    boolean mayHaveEffects = block.environment.binding().callsStoredFunction;
    return Plans.filter(mayHaveEffects ? filterSources(subquery, guards) : subquery, guards);
  }

  /** The planner would not move a filter below a call of a stored function. */
  private static LogicalPlan filterSources(LogicalPlan plan, List<Expression> conditions) {
    return plan.inputs().isEmpty()
        ? Plans.filter(plan, conditions)
        : plan.withInputs(Lists.map(plan.inputs(), input -> filterSources(input, conditions)));
  }

  /** The same for one that gives one row whatever it reads. */
  private LogicalPlan guardedWithin(LogicalPlan plan) {
    if (plan instanceof LogicalAggregate aggregate) {
      return plan.withInputs(List.of(guarded(aggregate.input())));
    }
    List<Expression> guards = guardsFor(plan);
    if (guards.isEmpty()) {
      return plan;
    }
    return plan.withInputs(Lists.map(plan.inputs(), this::guardedWithin))
        .mapExpressions(value -> value.mayFail() ? onlyIf(guards, value) : value);
  }

  private static Expression onlyIf(List<Expression> guards, Expression value) {
    return new SpecialForm(
        SpecialForm.Form.CASE,
        List.of(SpecialForm.and(guards), value, new Constant(null, value.type())),
        value.type());
  }

  /** None above computed group keys, since a subquery cannot refer to those. */
  private List<Expression> guardsFor(LogicalPlan subquery) {
    boolean canSeeGuards =
        block.extensions() == block.beforeGrouping
            || Lists.allMatch(block.groupKeys, ColumnRef.class::isInstance);
    return canSeeGuards && !block.guards.isEmpty() && !Plans.outerColumns(subquery).isEmpty()
        ? block.guards.conditions()
        : List.of();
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
    // A guard costs more than it saves, unless the subquery may have effects.
    LogicalPlan rows =
        block.environment.binding().callsStoredFunction ? guarded(search.rows) : search.rows;
    block.extensions().addSubquery(rows, JoinType.MARK, search.test, mark);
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
      tests = Lists.map(tests, Expressions::trueOrUnknown);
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
        Lists.map(
            block.expressions.row(RowComparisons.flat(quantified.value())), block::repeatable);
    BoundQuery subquery = bind(quantified.query());
    if (isLimited(quantified.query())) {
      throw SqlException.notSupported("LIMIT & IN/ALL/ANY/SOME subquery");
    }
    String comparison =
        quantified.all()
            ? requireNonNull(ComparisonOperators.opposite(quantified.comparison()))
            : quantified.comparison();
    if (!comparison.equals("=")) {
      RowComparisons.ofWidth(1, value);
    }
    return new Search(
        subquery.plan(),
        RowComparisons.compare(comparison, value, subquery.columns()),
        quantified.all());
  }

  private static boolean isLimited(Query query) {
    if (query instanceof Query.With with) {
      return isLimited(with.query());
    }
    return query.outermostLimit() != null
        || (query instanceof Query.Ordered ordered && isLimited(ordered.query()))
        || (query instanceof Query.SetOperation operation
            && Lists.anyMatch(operation.operands(), SubqueryBinder::isLimited));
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
