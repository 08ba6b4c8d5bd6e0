package dev.quarry.expression.eval;

import dev.quarry.expression.Call;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;

/** Runs a scalar function's loop. */
final class FunctionEvaluator implements Evaluator {
  private static final int LARGE_BYTES = 64 << 10;

  private final Call call;
  private final ScalarFunction function;
  private final Evaluator[] arguments;
  private final Vector[] values;
  private final Vector result;
  private int bytesPerRow;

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
    if (result instanceof BytesVector strings && strings.size() > 0) {
      int bytes = strings.end(strings.size() - 1);
      bytesPerRow = bytes / strings.size();
      if (bytes > LARGE_BYTES) {
        call.context().noteLargeValues();
      }
    }
    return result;
  }

  /** The mean length of the last strings made. Asking forgets it. */
  int takeBytesPerRow() {
    int bytes = bytesPerRow;
    bytesPerRow = 0;
    return bytes;
  }

  /** Whether a whole chunk of results could be too large to hold. */
  boolean mayMakeLongStrings() {
    return result instanceof BytesVector
        && (call.resultType().kind().isLargeObject()
            || call.resultType().length() > LARGE_BYTES / 4);
  }
}
