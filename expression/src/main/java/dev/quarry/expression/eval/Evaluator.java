package dev.quarry.expression.eval;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;

/** Computes one expression for the rows of a chunk. */
public interface Evaluator {
  /** The input for an expression that reads no column of it. */
  Chunk ONE_ROW = new ColumnChunk(1);

  /** Returns a value for each row, valid until the next call or until the input changes. */
  Vector evaluate(Chunk input);

  static Evaluator of(Expression expression, Scope scope) {
    return new EvaluatorBuilder(scope).build(expression);
  }

  /** The present value of an expression that reads no column. */
  static Constant constantValue(Expression expression, EvaluationContext context) {
    Vector value = of(expression, Scope.of(context)).evaluate(ONE_ROW);
    return new Constant(value.boxed(0), expression.type());
  }
}
