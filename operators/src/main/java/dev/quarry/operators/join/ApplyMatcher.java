package dev.quarry.operators.join;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.RowBuffer;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;

/** Runs a subplan for each probe row. Its pairs come in the order of the probe rows. */
final class ApplyMatcher implements Matcher {
  private final Operator inner;
  private final OuterRow outerRow;
  private final boolean padsWithNulls;
  private final boolean needsOneRow;
  private final boolean needsNoPairs;
  private final RowBuffer found;
  private final EvaluationContext context;
  private Chunk probe = Evaluator.ONE_ROW;
  private Outcomes outcomes = new Outcomes();
  private int row;
  private boolean running;
  private boolean rowHasPair;

  ApplyMatcher(Operator inner, OuterRow outerRow, JoinSpec spec, MemoryBudget memory) {
    this.inner = inner;
    this.outerRow = outerRow;
    // Padding here, and not after the chunk, keeps an outer join in the left side's order.
    padsWithNulls = spec.type() == JoinType.LEFT_OUTER;
    needsNoPairs = spec.needsNoPairs();
    needsOneRow = needsNoPairs && spec.acceptsEveryPair();
    found = new RowBuffer(Scope.typesOf(spec.right()), memory);
    context = spec.scope().context();
  }

  @Override
  public void open() {}

  @Override
  public boolean isEmpty() {
    return false;
  }

  @Override
  public void start(Chunk chunk, Outcomes probeOutcomes) {
    probe = chunk;
    outcomes = probeOutcomes;
    row = 0;
  }

  @Override
  public boolean next(Pairs pairs, int wanted) {
    pairs.count = 0;
    found.clear();
    int enough = needsNoPairs ? Chunk.CAPACITY : wanted;
    while (row < probe.size() && found.size() < enough) {
      if (!running) {
        context.checkCancelled();
        outerRow.set(probe, row);
        running = true;
        rowHasPair = false;
        inner.open();
      }
      boolean settled =
          needsNoPairs && (outcomes.ofRow[row] == Outcomes.MATCH || (needsOneRow && rowHasPair));
      Chunk chunk = settled ? null : inner.next(needsOneRow ? 1 : enough - found.size());
      if (chunk != null) {
        found.appendAll(chunk);
        rowHasPair = true;
      } else if (padsWithNulls && !rowHasPair) {
        found.appendNullRow();
      }
      pairs.makeRoom(found.size() - pairs.count);
      for (; pairs.count < found.size(); pairs.count++) {
        pairs.probeRows[pairs.count] = row;
        pairs.otherRows[pairs.count] = pairs.count;
      }
      if (chunk == null) {
        stopInner();
        row++;
      }
    }
    return pairs.count > 0;
  }

  private void stopInner() {
    running = false;
    inner.close();
  }

  @Override
  public Chunk otherRows() {
    return found.rows();
  }

  @Override
  public void close() {
    stopInner();
    found.release();
  }
}
