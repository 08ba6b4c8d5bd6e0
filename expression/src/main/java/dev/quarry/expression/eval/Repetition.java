package dev.quarry.expression.eval;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

/** BENCHMARK's first argument, which also computes the second that many times for each row. */
final class Repetition implements Evaluator {
  private final Evaluator count;
  private final Evaluator repeated;
  private final PendingRows row;
  private final EvaluationContext context;

  Repetition(Evaluator count, Evaluator repeated, Scope scope) {
    this.count = count;
    this.repeated = repeated;
    row = new PendingRows(scope.inputTypes());
    context = scope.context();
  }

  @Override
  public Vector evaluate(Chunk input) {
    context.requireBlocking();
    LongVector counts = (LongVector) count.evaluate(input);
    row.startWithAll(input);
    row.keep(Math.min(1, input.size()));
    for (int i = 0; i < input.size(); i++) {
      row.rows()[0] = i;
      for (long left = counts.isNull(i) ? 0 : counts.get(i); left > 0; left--) {
        context.checkCancelled();
        repeated.evaluate(row.chunk());
      }
    }
    return counts;
  }
}
