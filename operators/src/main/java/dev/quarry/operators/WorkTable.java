package dev.quarry.operators;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of the last round of a recursion. */
public final class WorkTable implements WorkRows {
  private final List<SqlType> types;
  RowBuffer rows;

  public WorkTable(List<SqlType> types, MemoryBudget memory) {
    this.types = types;
    rows = new RowBuffer(types, memory);
  }

  @Override
  public List<Operator> newScans(int lanes) {
    return List.of(newScan());
  }

  private Operator newScan() {
    return new Operator() {
      private final SelectedChunk slice = new SelectedChunk(types);
      private int position;

      @Override
      public void open() {
        position = 0;
      }

      @Override
      public @Nullable Chunk next(int wanted) {
        int count = Math.min(wanted, rows.size() - position);
        position += count;
        return count == 0 ? null : slice.selectRange(rows.rows(), position - count, count);
      }

      @Override
      public void close() {}
    };
  }
}
