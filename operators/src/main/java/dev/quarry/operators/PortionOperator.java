package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import org.jspecify.annotations.Nullable;

/** Passes rows on a few at a time: as many as keep a projection's computed strings small. */
public final class PortionOperator implements Operator {
  private static final int PORTION_BYTES = 4 << 20;

  /** The first rows may be unlike the rest, so a portion grows by no more than this factor. */
  private static final int GROWTH = 8;

  private final Operator input;
  private final Projection projection;
  private final EvaluationContext context;
  private final SelectedChunk portion;
  private @Nullable Chunk rows;
  private int position;
  private int end;
  private int size = 1;
  private int lastCount;

  private PortionOperator(Operator input, Projection projection, Scope scope) {
    this.input = input;
    this.projection = projection;
    context = scope.context();
    portion = new SelectedChunk(scope.inputTypes());
  }

  /** The input for an operator that applies the projection to each chunk. */
  public static Operator feeding(Projection projection, Operator input, Scope scope) {
    return projection.mayMakeLongStrings() ? new PortionOperator(input, projection, scope) : input;
  }

  @Override
  public void open() {
    position = end;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (lastCount > 0) {
      long fitting = PORTION_BYTES / Math.max(1, projection.takeBytesPerRow());
      size = (int) Math.max(1, Math.min(fitting, Math.max(size, (long) lastCount * GROWTH)));
    }
    if (position == end) {
      rows = input.next(wanted);
      position = 0;
      end = rows == null ? 0 : rows.size();
    } else {
      context.checkCancelled();
    }
    lastCount = Math.min(size, end - position);
    position += lastCount;
    return rows == null || lastCount == end
        ? rows
        : portion.selectRange(rows, position - lastCount, lastCount);
  }

  @Override
  public void close() {
    input.close();
  }
}
