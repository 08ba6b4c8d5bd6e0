package dev.quarry.operators.join;

import dev.quarry.expression.JoinType;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** A join that streams its left side, and so knows each row's fate by the end of its chunk. */
final class ProbeLeftOperator implements Operator {
  private final Operator left;
  private final Matcher matcher;
  private final JoinType type;
  private final PairStream pairs;
  private final @Nullable Evaluator test;
  private final LeftRows leftRows;
  private final Outcomes outcomes = new Outcomes();
  private @Nullable Chunk current;
  private boolean done;

  ProbeLeftOperator(Operator left, Matcher matcher, JoinSpec spec) {
    this.left = left;
    this.matcher = matcher;
    type = spec.type();
    pairs = new PairStream(matcher, spec, true);
    test = spec.test() == null ? null : Evaluator.of(spec.test(), spec.pairScope());
    leftRows = new LeftRows(spec);
  }

  @Override
  public void open() {
    current = null;
    // The other side comes first: what it holds may narrow the left side's scans.
    matcher.open();
    done = matcher.isEmpty() && (type == JoinType.INNER || type == JoinType.SEMI);
    if (!done) {
      left.open();
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (!done) {
      Chunk chunk = current != null ? current : startNextChunk(wanted);
      if (chunk == null) {
        break;
      }
      for (Pairs found = pairs.next(wanted); found != null; found = pairs.next(wanted)) {
        if (type != JoinType.INNER) {
          record(found);
        }
        if (type.outputsRight()) {
          return pairs.rows();
        }
      }
      current = null;
      Chunk rest = leftRows.output(chunk, outcomes, 0, chunk.size());
      if (rest != null) {
        return rest;
      }
    }
    done = true;
    return null;
  }

  private @Nullable Chunk startNextChunk(int wanted) {
    current = left.next(wanted);
    if (current != null) {
      outcomes.reset(current.size());
      pairs.start(current, outcomes);
    }
    return current;
  }

  private void record(Pairs found) {
    LongVector truth = test == null ? null : (LongVector) test.evaluate(pairs.rows());
    byte[] ofRow = outcomes.ofRow;
    for (int i = 0; i < found.count; i++) {
      int row = found.probeRows[i];
      if (truth == null || (!truth.isNull(i) && truth.get(i) != 0)) {
        ofRow[row] = Outcomes.MATCH;
      } else if (truth.isNull(i) && ofRow[row] == Outcomes.NO_MATCH) {
        ofRow[row] = Outcomes.UNKNOWN;
      }
    }
  }

  @Override
  public void close() {
    left.close();
    matcher.close();
  }
}
