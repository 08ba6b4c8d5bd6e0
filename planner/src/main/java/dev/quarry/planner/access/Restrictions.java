package dev.quarry.planner.access;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a table's conditions say of its columns, worked out once for all its indexes.
 *
 * @param common true of every row that passes
 * @param alternatives for each OR or narrow negation, what is true in each of its branches, the
 *     common ones included
 */
record Restrictions(List<Restriction> common, List<List<List<Restriction>>> alternatives) {
  private static final double NARROW_SHARE = 0.5;

  static Restrictions of(List<Expression> conditions, LogicalScan scan, Estimator estimator) {
    Set<ColumnRef> row = Plans.outputSet(scan);
    List<Restriction> common = Restriction.forIndexes(conditions, row);
    List<List<List<Restriction>>> alternatives = new ArrayList<>();
    List<Negations.Choice> negated = new ArrayList<>();
    Negations negations = new Negations(row);
    for (Expression condition : conditions) {
      if (Expressions.isForm(condition, SpecialForm.Form.OR)) {
        alternatives.add(
            Lists.map(
                Expressions.disjuncts(condition),
                branch ->
                    Plans.concat(
                        Restriction.forIndexes(Expressions.conjuncts(branch), row), common)));
      } else if (Restriction.of(condition, row) == null) {
        negated.addAll(negations.implied(condition, true));
      }
    }
    for (Negations.Choice choice : negated) {
      if (isNarrow(choice, scan, estimator)) {
        alternatives.add(Lists.map(choice.anyOf(), each -> Plans.concat(List.of(each), common)));
      }
    }
    return new Restrictions(common, alternatives);
  }

  /** Most negations leave nearly all rows, and their ranges would only break a scan up. */
  private static boolean isNarrow(Negations.Choice choice, LogicalScan scan, Estimator estimator) {
    return choice.anyOf().stream().mapToDouble(each -> estimator.share(scan, List.of(each))).sum()
        <= NARROW_SHARE;
  }

  boolean isEmpty() {
    return common.isEmpty() && alternatives.isEmpty();
  }
}
