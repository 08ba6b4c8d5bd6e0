package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.window.Frame;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.expression.window.WindowFunction;
import dev.quarry.parser.ast.Query;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The QUALIFY, LIMIT BY and WITH TOTALS of one SELECT, as filters on the values of windows. */
final class ReportClauses {
  private static final WindowCall ROW_NUMBER =
      new WindowCall(WindowFunction.ROW_NUMBER, List.of(), null, Frame.DEFAULT);

  /** Holds the sum of any offset and count. */
  private static final SqlType WIDE_COUNT = SqlType.decimal(21, 0);

  private final Query.Select select;
  private final Binding binding;
  private List<Expression> qualify = List.of();
  private List<Expression> limitKeys = List.of();
  private @Nullable Expression isTotal;

  /** Binds the clauses, once the select list has been. */
  ReportClauses(Query.Select select, QueryBlock block) {
    this.select = select;
    binding = block.environment.binding();
    Query.Reporting written = select.reporting();
    if (written.qualify() != null) {
      block.clause = Clause.QUALIFY;
      qualify = Expressions.conjuncts(block.expressions.condition(written.qualify()));
    }
    if (written.limitBy() != null) {
      List<Query.Order> keys =
          written.limitBy().keys().stream().map(key -> new Query.Order(key, false)).toList();
      limitKeys = SelectBinder.sortKeys(keys, block).stream().map(SortKey::expression).toList();
    }
    if (written.totals()
        && (select.distinct()
            || !block.windows.results().isEmpty()
            || written.qualify() != null
            || written.limitBy() != null
            || Filling.isAskedFor(select))) {
      throw SqlException.notSupported(
          "WITH TOTALS beside DISTINCT, windows, QUALIFY, LIMIT BY or WITH FILL");
    }
  }

  /** Restates all that is read after GROUP BY, and returns it. */
  List<Expression> restateOverGroups(Grouping grouping) {
    qualify = Lists.map(qualify, grouping::restate);
    return Plans.concat(qualify, restateOverDistinctRows(grouping));
  }

  /** Restates what is read after DISTINCT too, and returns it. */
  List<Expression> restateOverDistinctRows(Grouping grouping) {
    limitKeys = Lists.map(limitKeys, grouping::restate);
    return limitKeys;
  }

  /** The conditions of HAVING, which the row of totals need not meet. */
  List<Expression> havingOver(Rollup rollup, List<Expression> having) {
    if (!select.reporting().totals()) {
      return having;
    }
    isTotal = rollup.isLastLevel();
    return List.of(SpecialForm.or(List.of(isTotal, SpecialForm.and(having))));
  }

  LogicalPlan qualify(LogicalPlan input) {
    return Plans.filter(input, qualify);
  }

  /** Keeps the first rows of each key, if there is a LIMIT BY. */
  LogicalPlan limitEachKey(LogicalPlan input, List<SortKey> order) {
    Query.LimitBy limitBy = select.reporting().limitBy();
    return limitBy == null
        ? input
        : keepNumbered(input, limitKeys, order, limitBy.limit(), Constant.FALSE);
  }

  /** The row of totals comes last, and LIMIT does not count it. */
  LogicalPlan sortAndLimit(LogicalPlan input, List<SortKey> order) {
    if (isTotal == null) {
      return SelectBinder.sortAndLimit(input, order, select.limit(), binding);
    }
    LogicalPlan kept =
        select.limit() == null
            ? input
            : keepNumbered(input, List.of(isTotal), order, select.limit(), isTotal);
    return SelectBinder.sortAndLimit(
        kept, Plans.concat(List.of(new SortKey(isTotal, false)), order), null, binding);
  }

  private LogicalPlan keepNumbered(
      LogicalPlan input,
      List<Expression> keys,
      List<SortKey> order,
      Query.Limit limit,
      Expression alsoKept) {
    ColumnRef number = binding.ids.temporary("row_number", ROW_NUMBER.type(), false);
    Expression offset = LiteralBinder.rowCount(limit.offset(), binding);
    Expression end =
        Functions.call(
            "+",
            Functions.cast(offset, WIDE_COUNT),
            Functions.cast(LiteralBinder.rowCount(limit.count(), binding), WIDE_COUNT));
    Expression within =
        SpecialForm.and(
            List.of(Functions.call(">", number, offset), Functions.call("<=", number, end)));
    return Plans.filter(
        new LogicalWindow(
            input, new WindowCalls(keys, order, List.of(ROW_NUMBER)), List.of(number)),
        List.of(SpecialForm.or(List.of(alsoKept, within))));
  }
}
