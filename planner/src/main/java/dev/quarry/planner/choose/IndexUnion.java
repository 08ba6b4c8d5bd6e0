package dev.quarry.planner.choose;

import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits a filter at an OR, so that each branch can be read through an index of its own. A branch
 * drops the rows that an earlier one gave, so no keys need be kept to find duplicates.
 */
final class IndexUnion {
  /** Each branch tests those before it, so the work grows with the square of their number. */
  private static final int MAX_BRANCHES = 16;

  private IndexUnion() {}

  static boolean canSplitAt(Expression condition) {
    int branches = Expressions.disjuncts(condition).size();
    return branches > 1
        && branches <= MAX_BRANCHES
        && condition.isDeterministic()
        && !condition.mayFail();
  }

  /** The conditions of filters that, between them, pass once each row that these pass. */
  static List<List<Expression>> split(List<Expression> conditions, Expression or) {
    List<Expression> others = Lists.filter(conditions, each -> !each.equals(or));
    List<Expression> branches = Expressions.disjuncts(or);
    List<List<Expression>> filters = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      List<Expression> filter = new ArrayList<>(Expressions.conjuncts(branches.get(i)));
      if (i > 0) {
        Expression given = SpecialForm.or(branches.subList(0, i));
        filter.add(Expressions.trueOrUnknown(Expressions.not(given)));
      }
      filter.addAll(others);
      filters.add(List.copyOf(filter));
    }
    return filters;
  }
}
