package dev.quarry.expression.eval;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;

/** The rows of a chunk that a conditional form has not decided yet. */
final class PendingRows {
  private final SelectedChunk view;
  private Chunk input = Evaluator.ONE_ROW;
  private int[] rows = {};
  private int count;

  PendingRows(List<SqlType> types) {
    view = new SelectedChunk(types);
  }

  void startWithAll(Chunk chunk) {
    input = chunk;
    count = chunk.size();
    rows = Capacities.atLeast(rows, count);
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
  }

  int count() {
    return count;
  }

  /** Their positions in the input. Callers move those that stay to the front, then call keep. */
  int[] rows() {
    return rows;
  }

  void keep(int first) {
    count = first;
  }

  Chunk chunk() {
    return count == input.size() ? input : view.select(input, rows, count);
  }
}
