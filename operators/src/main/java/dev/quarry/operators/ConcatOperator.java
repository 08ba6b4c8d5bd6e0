package dev.quarry.operators;

import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of each input in turn. */
public final class ConcatOperator implements Operator {
  private final List<Operator> inputs;
  private int current;

  public ConcatOperator(List<Operator> inputs) {
    this.inputs = inputs;
  }

  @Override
  public void open() {
    current = 0;
    inputs.forEach(Operator::open);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    for (; current < inputs.size(); current++) {
      Chunk chunk = inputs.get(current).next(wanted);
      if (chunk != null) {
        return chunk;
      }
    }
    return null;
  }

  @Override
  public void close() {
    inputs.forEach(Operator::close);
  }
}
