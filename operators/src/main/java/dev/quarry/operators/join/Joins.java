package dev.quarry.operators.join;

import dev.quarry.expression.Expression;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.memory.MemoryBudget;
import java.util.List;
import java.util.Map;

/** Assembles join operators. */
public final class Joins {
  private Joins() {}

  /** The lanes of one side of a hash join, and its keys. */
  public record Side(List<Operator> lanes, List<Expression> keys) {
    Side with(Operator lane) {
      return new Side(List.of(lane), keys);
    }
  }

  /**
   * A hash join, or with no keys a nested-loop join. It has as many lanes as the side that probes.
   *
   * @param filters to fill from the built side, by the position of an integer key
   */
  public static List<Operator> hash(
      JoinSpec spec,
      Side left,
      Side right,
      boolean buildLeft,
      boolean nullAware,
      Map<Integer, RuntimeFilter> filters,
      Resources resources) {
    // Only the lane that streams the left rows can apply a test, so it needs all right rows at
    // once.
    Share whole = spec.test() == null ? Share.WHOLE : Share.WHOLE.inMemory();
    return new HashJoinLanes(spec, left, right, buildLeft, nullAware, whole, filters, resources)
        .lanes();
  }

  /** Runs {@code right}, which reads {@code outerRow}, for each row of {@code left}. */
  public static Operator apply(
      JoinSpec spec, Operator left, Operator right, OuterRow outerRow, MemoryBudget memory) {
    return new ProbeLeftOperator(left, new ApplyMatcher(right, outerRow, spec, memory), spec);
  }
}
