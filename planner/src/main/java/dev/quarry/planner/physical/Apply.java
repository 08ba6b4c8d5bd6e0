package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the right side once for each left row, whose columns it may read; or just once, if it reads
 * none of them. Every row that it returns matches. The left side's order is kept.
 *
 * @param test for MARK only, over both sides: the mark is then the three-valued OR of it over the
 *     right rows, as for IN and ANY
 * @param indexJoin whether the right side is a lookup by key that stands for a join in the query
 * @param output the left columns, then the right ones or the mark, as the type says
 */
public record Apply(
    PhysicalPlan left,
    PhysicalPlan right,
    JoinType type,
    @Nullable Expression test,
    boolean indexJoin,
    List<ColumnRef> output,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of(left, right);
  }
}
