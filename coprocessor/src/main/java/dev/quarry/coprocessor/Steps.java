package dev.quarry.coprocessor;

import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.ColumnFilterOperator;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.CalcOperator;
import dev.quarry.operators.LimitOperator;
import dev.quarry.operators.Meter;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowLimit;
import dev.quarry.operators.aggregate.Aggregation;
import dev.quarry.operators.aggregate.HashAggOperator;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.operators.sort.SortOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the operators of one lane of a fragment, wherever it runs. */
public final class Steps {
  private Steps() {}

  /**
   * Stacks the steps on a scan.
   *
   * @param bound is told of the worst row that a top-N still wants
   * @param meters none, or one for the scan and one for each step
   */
  public static Operator chain(
      Fragment fragment,
      Operator scan,
      List<ColumnFilter> filters,
      @Nullable RuntimeFilter bound,
      Scope outer,
      Resources resources,
      List<Meter> meters) {
    List<ColumnRef> columns = fragment.scan().output();
    Operator operator = meters.isEmpty() ? scan : meters.get(0).watch(scan);
    if (!filters.isEmpty()) {
      operator = new ColumnFilterOperator(operator, filters, Scope.typesOf(columns));
    }
    for (int i = 0; i < fragment.steps().size(); i++) {
      Fragment.Step step = fragment.steps().get(i);
      Meter meter = meters.isEmpty() ? null : meters.get(i + 1);
      operator =
          operatorFor(
              step,
              operator,
              outer.withInput(columns),
              meter == null ? resources : meter.resources());
      if (bound != null && operator instanceof SortOperator top) {
        top.inform(bound);
        bound = null;
      }
      operator = meter == null ? operator : meter.watch(operator);
      columns = step.output(columns);
    }
    return operator;
  }

  private static Operator operatorFor(
      Fragment.Step step, Operator input, Scope scope, Resources resources) {
    if (step instanceof Fragment.CalcStep calc) {
      return new CalcOperator(input, calc.conditions(), calc.projections(), scope);
    }
    if (step instanceof Fragment.AggregateStep aggregate) {
      Aggregation partial =
          new Aggregation(AggregateMode.PARTIAL, aggregate.groupByItems(), aggregate.aggFuncs());
      return HashAggOperator.of(List.of(input), partial, scope, resources).get(0);
    }
    Fragment.FirstRowsStep first = (Fragment.FirstRowsStep) step;
    RowLimit limit = new RowLimit(first.offset(), first.count(), false);
    return first.keys().isEmpty()
        ? new LimitOperator(input, limit, scope)
        : new SortOperator(input, first.keys(), limit, scope, resources);
  }
}
