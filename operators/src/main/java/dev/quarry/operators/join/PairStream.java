package dev.quarry.operators.join;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Filter;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.SideBySideChunk;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of a probe chunk that meet a join's conditions, with left and right columns in order.
 */
final class PairStream {
  private final Matcher matcher;
  private final boolean probeIsLeft;
  private final @Nullable Filter filter;
  private final Pairs pairs = new Pairs();
  private final SelectedChunk probeView;
  private final SelectedChunk otherView;
  private final SideBySideChunk joined = new SideBySideChunk();
  private Chunk probe = Evaluator.ONE_ROW;

  PairStream(Matcher matcher, JoinSpec spec, boolean probeIsLeft) {
    this.matcher = matcher;
    this.probeIsLeft = probeIsLeft;
    filter = spec.conditions().isEmpty() ? null : new Filter(spec.conditions(), spec.pairScope());
    probeView = new SelectedChunk(Scope.typesOf(probeIsLeft ? spec.left() : spec.right()));
    otherView = new SelectedChunk(Scope.typesOf(probeIsLeft ? spec.right() : spec.left()));
  }

  void start(Chunk chunk, Outcomes probeOutcomes) {
    probe = chunk;
    matcher.start(chunk, probeOutcomes);
  }

  /** The next pairs, at least one, or null when the chunk has no more. */
  @Nullable Pairs next(int wanted) {
    while (matcher.next(pairs, wanted)) {
      if (filter != null) {
        int kept = filter.select(rows());
        pairs.retain(filter.rows(), kept);
      }
      if (pairs.count > 0) {
        return pairs;
      }
    }
    return null;
  }

  /** The last pairs as rows. */
  Chunk rows() {
    Chunk probeSide =
        isEachProbeRowOnce() ? probe : probeView.select(probe, pairs.probeRows, pairs.count);
    Chunk otherSide = otherView.select(matcher.otherRows(), pairs.otherRows, pairs.count);
    return probeIsLeft ? joined.set(probeSide, otherSide) : joined.set(otherSide, probeSide);
  }

  /** The usual case along a foreign key, in which the probe's columns need no copying. */
  private boolean isEachProbeRowOnce() {
    if (pairs.count != probe.size()) {
      return false;
    }
    int difference = 0;
    for (int i = 0; i < pairs.count; i++) {
      difference |= pairs.probeRows[i] ^ i;
    }
    return difference == 0;
  }
}
