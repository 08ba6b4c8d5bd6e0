package dev.quarry.planner.rewrite;

import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.Plans;
import java.util.ArrayList;
import java.util.List;

/** Computes constant expressions once, and drops the filters that they decide. */
final class ConstantFolding {
  private ConstantFolding() {}

  static LogicalPlan apply(LogicalPlan node) {
    LogicalPlan folded = node.mapExpressions(ConstantFolder::fold);
    if (!(folded instanceof LogicalFilter filter)) {
      return folded;
    }
    List<Expression> open = new ArrayList<>();
    for (Expression condition : filter.conditions()) {
      if (!(condition instanceof Constant constant)) {
        open.add(condition);
      } else if (!(constant.value() instanceof Long truth) || truth == 0) {
        return new LogicalValues(List.of(), filter.output());
      }
    }
    return Plans.filter(filter.input(), open);
  }
}
