package dev.quarry.expression.eval;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;

/** Computes a value once for a chunk, and repeats it for each row. */
final class Broadcast implements Evaluator {
  private final Evaluator value;
  private final Vector repeated;

  Broadcast(Evaluator value, SqlType type) {
    this.value = value;
    repeated = Vector.of(type);
  }

  @Override
  public Vector evaluate(Chunk input) {
    Vector one = value.evaluate(ONE_ROW);
    if (input.size() == 1) {
      return one;
    }
    repeated.repeat(one, 0, input.size());
    return repeated;
  }
}
