package dev.quarry.operators.sort;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out rows in a given order, a chunk at a time. */
final class SortedChunks {
  private final SelectedChunk chunk;
  private Chunk rows = Evaluator.ONE_ROW;
  private int[] order = IntArrays.EMPTY_ARRAY;
  private int position;
  private int end;

  /** Of the first columns of the rows. */
  SortedChunks(List<SqlType> types) {
    chunk = new SelectedChunk(types);
  }

  void start(Chunk source, int[] positions, int count) {
    rows = source;
    order = positions;
    position = 0;
    end = count;
  }

  @Nullable Chunk next() {
    int count = Math.min(Chunk.CAPACITY, end - position);
    if (count == 0) {
      return null;
    }
    position += count;
    return chunk.select(
        rows,
        position == count ? order : Arrays.copyOfRange(order, position - count, position),
        count);
  }

  void stop() {
    start(Evaluator.ONE_ROW, IntArrays.EMPTY_ARRAY, 0);
    chunk.select(rows, order, 0);
  }
}
