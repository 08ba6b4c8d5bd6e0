package dev.quarry.operators;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes rows that are written out as expressions. */
public final class ValuesOperator implements Operator {
  /** Up to this many rows keep their evaluators for the next execution. */
  private static final int REUSED_ROWS = 128;

  private final List<List<Expression>> tuples;
  private final Scope scope;
  private final List<Evaluator[]> reused = new ArrayList<>();
  private final ColumnChunk output;
  private int position;

  public ValuesOperator(List<List<Expression>> tuples, List<SqlType> types, Scope scope) {
    this.tuples = tuples;
    this.scope = scope;
    output = new ColumnChunk(types);
  }

  @Override
  public void open() {
    position = 0;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    int count = Math.min(wanted, tuples.size() - position);
    if (count == 0) {
      return null;
    }
    EvaluationContext context = scope.context();
    context.checkCancelled();
    long rowsBefore = context.rowsBefore();
    output.clear();
    for (int end = position + count; position < end; position++) {
      context.setRowsBefore(position);
      if (position >= REUSED_ROWS) {
        appendOnce(tuples.get(position));
        continue;
      }
      Evaluator[] cells = evaluatorsOf(position);
      for (int column = 0; column < cells.length; column++) {
        output.column(column).append(cells[column].evaluate(Evaluator.ONE_ROW), 0);
      }
    }
    context.setRowsBefore(rowsBefore);
    output.setSize(count);
    return output;
  }

  /** Most values of a long list are literals, which need no evaluator. */
  private void appendOnce(List<Expression> tuple) {
    for (int column = 0; column < tuple.size(); column++) {
      if (tuple.get(column) instanceof Constant constant) {
        output.column(column).appendBoxed(constant.value());
      } else {
        output
            .column(column)
            .append(Evaluator.of(tuple.get(column), scope).evaluate(Evaluator.ONE_ROW), 0);
      }
    }
  }

  private Evaluator[] evaluatorsOf(int row) {
    if (row < reused.size()) {
      return reused.get(row);
    }
    List<Expression> tuple = tuples.get(row);
    Evaluator[] cells = new Evaluator[tuple.size()];
    Arrays.setAll(cells, column -> Evaluator.of(tuple.get(column), scope));
    reused.add(cells);
    return cells;
  }

  @Override
  public void close() {}
}
