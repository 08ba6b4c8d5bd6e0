package dev.quarry.expression.eval;

import dev.quarry.expression.Call;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;

/** Runs a scalar function's loop. */
final class FunctionEvaluator implements Evaluator {
  private final Call call;
  private final ScalarFunction function;
  private final Evaluator[] arguments;
  private final Vector[] values;
  private final Vector result;

  FunctionEvaluator(Call call, Evaluator[] arguments) {
    this.call = call;
    this.arguments = arguments;
    function = call.expression().function();
    values = new Vector[arguments.length];
    result = Vector.of(call.resultType());
  }

  @Override
  public Vector evaluate(Chunk input) {
    for (int i = 0; i < arguments.length; i++) {
      values[i] = arguments[i].evaluate(input);
    }
    function.apply(call, values, input.size(), result);
    return result;
  }
}
