package dev.quarry.operators.window;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.operators.Operator;
import dev.quarry.operators.RowBuffer;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.SideBySideChunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a column for each window call. It reads all of its sorted input first. */
public final class WindowOperator implements Operator {
  private final Operator input;
  private final WindowCalls window;
  private final EvaluationContext context;

  /** The input's columns, then all else that the window reads. */
  private final List<Expression> columns;

  private final Projection withValues;
  private final RowBuffer rows;
  private final RowBuffer results;
  private final Reservation workingMemory;
  private final SelectedChunk passed;
  private final SideBySideChunk output = new SideBySideChunk();
  private boolean computed;
  private int position;

  public WindowOperator(Operator input, WindowCalls window, Scope scope, MemoryBudget memory) {
    this.input = input;
    this.window = window;
    context = scope.context();
    columns = new ArrayList<>(scope.input());
    Projection.include(columns, window.reads());
    withValues = new Projection(columns, scope);
    rows = new RowBuffer(Scope.typesOf(columns), memory);
    results = new RowBuffer(window.calls().stream().map(WindowCall::type).toList(), memory);
    workingMemory = new Reservation(memory);
    passed = new SelectedChunk(scope.inputTypes());
  }

  @Override
  public void open() {
    computed = false;
    position = 0;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!computed) {
      compute();
      computed = true;
    }
    Chunk values = results.read();
    if (values == null) {
      return null;
    }
    position += values.size();
    return output.set(
        passed.selectRange(rows.rows(), position - values.size(), values.size()), values);
  }

  private void compute() {
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      rows.appendAll(withValues.apply(chunk));
    }
    workingMemory.cover((long) rows.size() * SortedRows.BYTES_PER_ROW);
    SortedRows sorted =
        new SortedRows(
            window, rows.size(), expression -> rows.rows().column(columns.indexOf(expression)));
    for (int i = 0; i < window.calls().size(); i++) {
      context.checkCancelled();
      WindowValues.append(window.calls().get(i), sorted, context, results.rows().column(i));
      results.charge();
    }
    results.rows().setSize(rows.size());
  }

  @Override
  public void close() {
    input.close();
    rows.release();
    results.release();
    workingMemory.release();
  }
}
