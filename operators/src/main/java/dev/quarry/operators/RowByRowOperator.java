package dev.quarry.operators;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes rows on one at a time, where expressions above must see each other's effects in order. */
public final class RowByRowOperator implements Operator {
  private final Operator input;
  private final SelectedChunk row;
  private @Nullable Chunk current;
  private int position;

  public RowByRowOperator(Operator input, List<SqlType> types) {
    this.input = input;
    row = new SelectedChunk(types);
  }

  @Override
  public void open() {
    current = null;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (current == null || position == current.size()) {
      current = input.next(1);
      position = 0;
    }
    return current == null ? null : row.selectRange(current, position++, 1);
  }

  @Override
  public void close() {
    input.close();
  }
}
