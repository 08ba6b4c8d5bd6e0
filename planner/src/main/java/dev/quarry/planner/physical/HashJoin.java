package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import java.util.List;

/**
 * Copies all columns of one side into a hash table, and looks up each row of the other. With no
 * keys it is a nested-loop join. Columns of the result are copied only if something reads them.
 *
 * @param leftKeys a NULL key matches nothing
 * @param conditions must also be true of a matching pair
 * @param buildLeft builds on the left side instead of the right; any type allows it
 * @param nullAware gives ANTI and MARK the meaning of NOT IN and IN: without a match, a NULL key on
 *     either side makes the outcome unknown, unless the right side is empty. Needs one key, no
 *     conditions, and the build on the right
 * @param output the left columns, then the right ones or the mark, as the type says
 */
public record HashJoin(
    PhysicalPlan left,
    PhysicalPlan right,
    JoinType type,
    List<Expression> leftKeys,
    List<Expression> rightKeys,
    List<Expression> conditions,
    boolean buildLeft,
    boolean nullAware,
    List<ColumnRef> output,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(left, right);
  }
}
