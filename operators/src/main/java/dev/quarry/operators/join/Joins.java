package dev.quarry.operators.join;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Assembles join operators. */
public final class Joins {
  private Joins() {}

  /** The lanes of one side of a hash join, and its keys. */
  public record Side(List<Operator> lanes, List<Expression> keys) {}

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
    Side built = buildLeft ? left : right;
    Side probe = buildLeft ? right : left;
    Scope builtScope = spec.scope().withInput(buildLeft ? spec.left() : spec.right());
    Scope probeScope = spec.scope().withInput(buildLeft ? spec.right() : spec.left());
    BuildSide build = new BuildSide(built.lanes(), built.keys(), filters, builtScope, resources);
    List<Operator> lanes = new ArrayList<>();
    for (Operator input : probe.lanes()) {
      Matcher matcher =
          new HashMatcher(build, probe.keys(), probeScope, nullAware, stop(spec, buildLeft));
      lanes.add(
          buildLeft
              ? new ProbeRightOperator(input, build, matcher, spec)
              : new ProbeLeftOperator(input, matcher, spec));
    }
    return lanes;
  }

  private static HashMatcher.Stop stop(JoinSpec spec, boolean buildLeft) {
    if (!spec.needsNoPairs()) {
      return HashMatcher.Stop.NEVER;
    }
    if (spec.acceptsEveryPair()) {
      return buildLeft ? HashMatcher.Stop.AT_MATCHED_BUILT_ROW : HashMatcher.Stop.AT_FIRST_PAIR;
    }
    return buildLeft ? HashMatcher.Stop.NEVER : HashMatcher.Stop.WHEN_PROBE_ROW_MATCHED;
  }

  /** Runs {@code right}, which reads {@code outerRow}, for each row of {@code left}. */
  public static Operator apply(
      JoinSpec spec, Operator left, Operator right, OuterRow outerRow, MemoryBudget memory) {
    return new ProbeLeftOperator(left, new ApplyMatcher(right, outerRow, spec, memory), spec);
  }
}
