package dev.quarry.operators;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.json.Json;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Returns the position and the value of each element of a JSON array. */
public final class UnnestOperator implements Operator {
  private final Evaluator array;
  private final LongVector ordinals = new LongVector();
  private final BytesVector elements = new BytesVector();
  private final ColumnChunk output = new ColumnChunk(0, ordinals, elements);
  private @Nullable Json current;
  private int position;

  public UnnestOperator(Expression array, Scope scope) {
    this.array = Evaluator.of(array, scope);
  }

  @Override
  public void open() {
    BytesVector value = (BytesVector) array.evaluate(Evaluator.ONE_ROW);
    current = value.isNull(0) ? null : Json.at(value.get(0, new Slice()));
    position = 0;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    output.clear();
    while (current != null && position < current.size() && ordinals.size() < wanted) {
      elements.append(current.get(position++).binary());
      ordinals.append(position);
    }
    output.setSize(ordinals.size());
    return output.size() == 0 ? null : output;
  }

  @Override
  public void close() {
    current = null;
  }
}
