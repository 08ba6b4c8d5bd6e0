package dev.quarry.expression.eval;

import dev.quarry.expression.Call;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.function.text.Like;
import dev.quarry.expression.function.text.LikeSearch;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Runs a scalar function's loop. */
final class FunctionEvaluator implements Evaluator {
  private static final int LARGE_BYTES = 64 << 10;

  private static final int MIN_SEARCHED_ROWS = 3;

  private final Call call;
  private final ScalarFunction function;
  private final Evaluator[] arguments;
  private final Vector[] values;
  private final Vector result;
  private final @Nullable LikeSearch search;
  private int bytesPerRow;

  FunctionEvaluator(Call call, Evaluator[] arguments) {
    this.call = call;
    this.arguments = arguments;
    function = call.expression().function();
    values = new Vector[arguments.length];
    result = Vector.of(call.resultType());
    search = Like.searchFor(call.expression());
  }

  @Override
  public Vector evaluate(Chunk input) {
    for (int i = 0; i < arguments.length; i++) {
      values[i] = arguments[i].evaluate(input);
    }
    if (search != null
        && input.size() >= MIN_SEARCHED_ROWS
        && values[0] instanceof BytesVector texts
        && texts.liesInOrder()) {
      search.matchAll(texts, (LongVector) result);
      return result;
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
