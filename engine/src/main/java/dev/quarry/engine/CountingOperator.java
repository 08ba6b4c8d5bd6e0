package dev.quarry.engine;

import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/** Counts the rows of an operator that is already open. */
final class CountingOperator implements Operator {
  private final Operator input;
  private long rows;

  CountingOperator(Operator input) {
    this.input = input;
  }

  @Override
  public void open() {}

  @Override
  public @Nullable Chunk next(int wanted) {
    Chunk chunk = input.next(wanted);
    rows += chunk == null ? 0 : chunk.size();
    return chunk;
  }

  /** Returns the number of all rows, read so far or not. */
  long readToEnd() {
    Chunk chunk;
    do {
      chunk = next(Chunk.CAPACITY);
    } while (chunk != null);
    return rows;
  }

  @Override
  public void close() {
    input.close();
  }
}
