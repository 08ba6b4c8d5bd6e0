package dev.quarry.operators.join;

import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hash join's lanes, which probe one table in memory or else share out a {@link SpilledJoin}. */
final class HashJoinLanes {
  final JoinSpec spec;
  final Joins.Side left;
  final Joins.Side right;
  final boolean buildLeft;
  final boolean nullAware;
  final Share share;
  final Resources resources;
  final Joins.Side probe;
  final Scope probeScope;
  private final BuildSide build;
  private @Nullable SpilledJoin spilled;

  HashJoinLanes(
      JoinSpec spec,
      Joins.Side left,
      Joins.Side right,
      boolean buildLeft,
      boolean nullAware,
      Share share,
      Map<Integer, RuntimeFilter> filters,
      Resources resources) {
    this.spec = spec;
    this.left = left;
    this.right = right;
    this.buildLeft = buildLeft;
    this.nullAware = nullAware;
    this.share = share;
    this.resources = resources;
    probe = buildLeft ? right : left;
    probeScope = spec.scope().withInput(buildLeft ? spec.right() : spec.left());
    Scope builtScope = spec.scope().withInput(buildLeft ? spec.left() : spec.right());
    build = new BuildSide(buildLeft ? left : right, share, filters, builtScope, resources);
  }

  List<Operator> lanes() {
    List<Operator> lanes = new ArrayList<>();
    for (Operator input : probe.lanes()) {
      Matcher matcher =
          spec.inequalities().isEmpty()
              ? new HashMatcher(build, probe.keys(), probeScope, nullAware, stop())
              : new RangeMatcher(
                  build,
                  buildLeft
                      ? spec.inequalities().stream().map(Inequality::mirrored).toList()
                      : spec.inequalities(),
                  !buildLeft && spec.needsNoPairs(),
                  probeScope);
      lanes.add(
          new Lane(
              buildLeft
                  ? new ProbeRightOperator(input, build, matcher, spec)
                  : new ProbeLeftOperator(input, matcher, spec)));
    }
    return lanes;
  }

  private HashMatcher.Stop stop() {
    if (!spec.needsNoPairs()) {
      return HashMatcher.Stop.NEVER;
    }
    if (spec.acceptsEveryPair()) {
      return buildLeft ? HashMatcher.Stop.AT_MATCHED_BUILT_ROW : HashMatcher.Stop.AT_FIRST_PAIR;
    }
    return buildLeft ? HashMatcher.Stop.NEVER : HashMatcher.Stop.WHEN_PROBE_ROW_MATCHED;
  }

  private final class Lane implements Operator {
    private final Operator inMemory;
    private Operator active;

    Lane(Operator inMemory) {
      this.inMemory = inMemory;
      active = inMemory;
    }

    @Override
    public void open() {
      if (!build.load()) {
        if (spilled == null) {
          spilled = new SpilledJoin(HashJoinLanes.this, build);
          spilled.divideProbeSide();
        }
        active = spilled.newLane();
      }
      active.open();
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      return active.next(wanted);
    }

    @Override
    public void close() {
      if (spilled != null) {
        spilled.release();
        spilled = null;
      }
      if (active != inMemory) {
        active.close();
        active = inMemory;
      }
      inMemory.close();
    }
  }
}
