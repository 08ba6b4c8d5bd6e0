package dev.quarry.planner.access;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.Set;

/**
 * What a table's conditions say of its columns, worked out once for all its indexes.
 *
 * @param common true of every row that passes
 * @param alternatives for each OR, what is true in each of its branches, the common ones included
 */
record Restrictions(List<Restriction> common, List<List<List<Restriction>>> alternatives) {
  static Restrictions of(List<Expression> conditions, Set<ColumnRef> row) {
    List<Restriction> common = Restriction.forIndexes(conditions, row);
    return new Restrictions(
        common,
        Lists.map(
            Lists.filter(conditions, each -> Expressions.isForm(each, SpecialForm.Form.OR)),
            or ->
                Lists.map(
                    Expressions.disjuncts(or),
                    branch ->
                        Plans.concat(
                            Restriction.forIndexes(Expressions.conjuncts(branch), row), common))));
  }

  boolean isEmpty() {
    return common.isEmpty() && alternatives.isEmpty();
  }
}
