package dev.quarry.operators.join;

import dev.quarry.expression.JoinType;
import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * A hash join that holds its left side and streams its right. A left row's fate is known only when
 * every lane has finished, so the last lane to finish returns those rows.
 */
final class ProbeRightOperator implements Operator {
  private final Operator right;
  private final BuildSide build;
  private final Matcher matcher;
  private final JoinType type;
  private final PairStream pairs;
  private final LeftRows leftRows;
  private final Outcomes unused = new Outcomes();
  private boolean probing;
  private boolean inChunk;
  private int nextLeftRow;
  private int leftRowCount;

  ProbeRightOperator(Operator right, BuildSide build, Matcher matcher, JoinSpec spec) {
    this.right = right;
    this.build = build;
    this.matcher = matcher;
    type = spec.type();
    pairs = new PairStream(matcher, spec, false);
    leftRows = new LeftRows(spec);
  }

  @Override
  public void open() {
    matcher.open();
    inChunk = false;
    nextLeftRow = 0;
    leftRowCount = 0;
    probing = !matcher.isEmpty();
    if (probing) {
      right.open();
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (probing) {
      Pairs found = inChunk ? pairs.next(wanted) : null;
      if (found == null) {
        startNextChunk();
        continue;
      }
      if (type != JoinType.INNER) {
        byte[] ofRow = build.outcomes().ofRow;
        for (int i = 0; i < found.count; i++) {
          ofRow[found.otherRows[i]] = Outcomes.MATCH;
        }
      }
      if (type.outputsRight()) {
        return pairs.rows();
      }
    }
    while (nextLeftRow < leftRowCount) {
      int first = nextLeftRow;
      nextLeftRow = Math.min(leftRowCount, first + Chunk.CAPACITY);
      Chunk rest = leftRows.output(matcher.otherRows(), build.outcomes(), first, nextLeftRow);
      if (rest != null) {
        return rest;
      }
    }
    return null;
  }

  private void startNextChunk() {
    Chunk chunk = right.next(Chunk.CAPACITY);
    inChunk = chunk != null;
    if (chunk != null) {
      pairs.start(chunk, unused);
    } else {
      probing = false;
      leftRowCount = build.finishLane() ? matcher.otherRows().size() : 0;
    }
  }

  @Override
  public void close() {
    right.close();
    matcher.close();
  }
}
