package dev.quarry.expression.eval;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Keeps a value that is fixed for a statement, so that it is computed, and warns, only once. */
final class OncePerExecution implements Evaluator {
  private final Evaluator evaluator;
  private final EvaluationContext context;
  private @Nullable Vector value;
  private long execution;

  OncePerExecution(Evaluator evaluator, EvaluationContext context) {
    this.evaluator = evaluator;
    this.context = context;
  }

  @Override
  public Vector evaluate(Chunk input) {
    if (value == null || execution != context.execution()) {
      value = evaluator.evaluate(input);
      execution = context.execution();
    }
    return value;
  }
}
