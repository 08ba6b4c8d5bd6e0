package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import org.jspecify.annotations.Nullable;

/** Skips rows and stops early. It asks its input for no more rows than it needs. */
public final class LimitOperator implements Operator {
  private final Operator input;
  private final RowLimit limit;
  private final EvaluationContext context;
  private final SelectedChunk part;
  private long toSkip;
  private long toRead;
  private long skipped;

  public LimitOperator(Operator input, RowLimit limit, Scope scope) {
    this.input = input;
    this.limit = limit;
    context = scope.context();
    part = new SelectedChunk(scope.inputTypes());
  }

  @Override
  public void open() {
    skipped = 0;
    toSkip = limit.rowsToSkip(context);
    toRead = limit.rowsToRead(context);
    if (toRead > toSkip) {
      input.open();
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (toRead > toSkip) {
      Chunk chunk = input.next((int) Math.min(toRead, toSkip > 0 ? Chunk.CAPACITY : wanted));
      if (chunk == null) {
        return null;
      }
      int end = (int) Math.min(chunk.size(), toRead);
      int first = (int) Math.min(end, toSkip);
      toRead -= end;
      toSkip -= first;
      skipped += first;
      if (first < end) {
        return end - first == chunk.size() ? chunk : part.selectRange(chunk, first, end - first);
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
    context.setRowsSkipped(skipped);
  }
}
