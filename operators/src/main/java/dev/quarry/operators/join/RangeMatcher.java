package dev.quarry.operators.join;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks probe rows up in a {@link RangeIndex}. Each row of a chunk gives one pair a round. */
final class RangeMatcher implements Matcher {
  private final BuildSide build;
  private final List<Inequality> conditions;
  private final boolean stopsWhenMatched;
  private final Projection boundsOf;
  private final Vector[] bounds;
  private final EvaluationContext context;
  private @Nullable Chunk builtRows;
  private @Nullable RangeIndex index;
  private Outcomes outcomes = new Outcomes();

  /** The probe rows that have more of their range to see, and that rest. */
  private int[] walking = {};

  private int[] positions = {};
  private int[] ends = {};
  private int walkingCount;

  /** The left sides of the conditions are those of the probe. */
  RangeMatcher(
      BuildSide build, List<Inequality> conditions, boolean stopsWhenMatched, Scope probeScope) {
    this.build = build;
    this.conditions = conditions;
    this.stopsWhenMatched = stopsWhenMatched;
    boundsOf = new Projection(conditions.stream().map(Inequality::left).toList(), probeScope);
    bounds = new Vector[conditions.size()];
    context = probeScope.context();
  }

  @Override
  public void open() {
    builtRows = build.open().rows;
    index = build.rangeIndex(conditions);
  }

  @Override
  public boolean isEmpty() {
    return otherRows().size() == 0;
  }

  @Override
  public Chunk otherRows() {
    return requireNonNull(builtRows);
  }

  @Override
  public void start(Chunk probe, Outcomes probeOutcomes) {
    RangeIndex ranges = requireNonNull(index);
    outcomes = probeOutcomes;
    walkingCount = 0;
    if (isEmpty()) {
      return;
    }
    Arrays.setAll(bounds, boundsOf.apply(probe)::column);
    walking = Capacities.atLeast(walking, probe.size());
    positions = Capacities.atLeast(positions, probe.size());
    ends = Capacities.atLeast(ends, probe.size());
    for (int row = 0; row < probe.size(); row++) {
      if (!JoinTable.hasNull(bounds, row)) {
        positions[row] = ranges.edge(false, bounds, row);
        ends[row] = ranges.edge(true, bounds, row);
        walking[walkingCount++] = row;
      }
    }
  }

  @Override
  public boolean next(Pairs pairs, int wanted) {
    RangeIndex ranges = requireNonNull(index);
    context.checkCancelled();
    pairs.count = 0;
    while (walkingCount > 0
        && pairs.count + walkingCount <= Math.max(Chunk.CAPACITY, walkingCount)) {
      pairs.makeRoom(walkingCount);
      int kept = 0;
      for (int i = 0; i < walkingCount; i++) {
        int row = walking[i];
        if (stopsWhenMatched && outcomes.ofRow[row] == Outcomes.MATCH) {
          continue;
        }
        int position = ranges.seek(positions[row], ends[row], bounds, row);
        if (position < ends[row]) {
          pairs.probeRows[pairs.count] = row;
          pairs.otherRows[pairs.count++] = ranges.rows[position];
          positions[row] = position + 1;
          walking[kept++] = row;
        }
      }
      walkingCount = kept;
    }
    return pairs.count > 0;
  }

  @Override
  public void close() {
    builtRows = null;
    index = null;
    build.close();
  }
}
