package dev.quarry.planner.join;

import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.LogicalPlan;
import java.util.List;

/** What join ordering must know of physical planning to weigh an index join. */
public interface LookupCosts {
  /** What reading a whole input costs, and so what an index join would save. */
  double scanCost(LogicalPlan input);

  /** What finding one outer row's matches by an index costs; infinite if that cannot be done. */
  double lookupCost(LogicalPlan input, List<Expression> conditions);
}
