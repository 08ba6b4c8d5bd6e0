package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.SpecialForm;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What follows for an expression when a column is NULL. */
public final class Nulls {
  private Nulls() {}

  /** The columns that keep a condition from being true when any of them is NULL. */
  public static Set<ColumnRef> rejectedBy(Expression condition) {
    List<Expression> arguments = condition.arguments();
    boolean all = Expressions.isForm(condition, SpecialForm.Form.AND);
    if (all || Expressions.isForm(condition, SpecialForm.Form.OR)) {
      Set<ColumnRef> columns = rejectedBy(arguments.get(0));
      for (Expression term : arguments.subList(1, arguments.size())) {
        if (all) {
          columns.addAll(rejectedBy(term));
        } else {
          columns.retainAll(rejectedBy(term));
        }
      }
      return columns;
    }
    if (Expressions.isTruthTest(condition)) {
      return rejectedBy(arguments.get(0));
    }
    boolean isNotNull =
        Expressions.isCall(condition, "not")
            && Expressions.isForm(arguments.get(0), SpecialForm.Form.IS_NULL);
    return nullingColumns(isNotNull ? arguments.get(0).arguments().get(0) : condition);
  }

  /** The columns that make an expression NULL when any of them is. */
  public static Set<ColumnRef> nullingColumns(Expression expression) {
    Set<ColumnRef> columns = new HashSet<>();
    if (expression instanceof ColumnRef column) {
      columns.add(column);
    } else if (Expressions.isForm(expression, SpecialForm.Form.IN)) {
      columns.addAll(nullingColumns(expression.arguments().get(0)));
    } else if (expression instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.NULL_ON_NULL)) {
      call.arguments().forEach(argument -> columns.addAll(nullingColumns(argument)));
    }
    return columns;
  }
}
