package dev.quarry.planner.choose;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.Set;

/** Builds {@link Calc}s, fusing them with one another and sinking them into the coprocessor. */
final class Calcs {
  private Calcs() {}

  /** Exactly these columns, in this order. */
  static PhysicalPlan select(PhysicalPlan input, List<ColumnRef> columns) {
    return calc(input, List.of(), List.copyOf(columns), columns, input.rows());
  }

  /** Drops the columns that are not needed, for an operator that copies all that it is given. */
  static PhysicalPlan narrow(PhysicalPlan input, Set<ColumnRef> needed) {
    return select(input, Plans.keep(input.output(), input.output(), needed));
  }

  static PhysicalPlan calc(
      PhysicalPlan input,
      List<Expression> conditions,
      List<Expression> projections,
      List<ColumnRef> output,
      double rows) {
    if (conditions.isEmpty() && projections.equals(input.output()) && output.equals(projections)) {
      return input;
    }
    if (input instanceof Pushdown pushdown
        && canPush(input, Plans.concat(conditions, projections))) {
      return new Pushdown(calc(pushdown.fragment(), conditions, projections, output, rows));
    }
    if (input instanceof Calc below) {
      if (below.projections().equals(below.output())) {
        List<Expression> both = Plans.concat(below.conditions(), conditions);
        return calc(below.input(), both, projections, output, rows);
      }
      if (conditions.isEmpty()
          && projections.equals(output)
          && below.output().containsAll(output)
          && Lists.allMatch(below.projections(), Expression::isDeterministic)) {
        List<Expression> picked =
            Lists.map(output, each -> below.projections().get(below.output().indexOf(each)));
        return new Calc(below.input(), below.conditions(), picked, output, rows);
      }
    }
    return new Calc(input, conditions, projections, output, rows);
  }

  /** Whether the input is a fragment in the coprocessor, and the expressions can run there too. */
  static boolean canPush(PhysicalPlan input, List<? extends Expression> expressions) {
    return input instanceof Pushdown
        && Lists.allMatch(
            expressions,
            each ->
                each.isDeterministic()
                    && !each.callsFunctionWith(ScalarFunction.Trait.RUNS_STATEMENTS))
        && input.output().containsAll(Expressions.columnsOf(expressions));
  }
}
