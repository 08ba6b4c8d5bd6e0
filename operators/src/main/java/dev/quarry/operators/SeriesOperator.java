package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Counts from one up to a number, in both of its columns. */
public final class SeriesOperator implements Operator {
  private final Evaluator length;
  private final EvaluationContext context;
  private final LongVector numbers = new LongVector();
  private final ColumnChunk output = new ColumnChunk(0, numbers, numbers);
  private long last;
  private long reached;

  public SeriesOperator(Expression length, Scope scope) {
    this.length = Evaluator.of(length, scope);
    context = scope.context();
  }

  @Override
  public void open() {
    LongVector value = (LongVector) length.evaluate(Evaluator.ONE_ROW);
    last = value.isNull(0) ? 0 : value.get(0);
    reached = 0;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    context.checkCancelled();
    output.clear();
    while (reached < last && numbers.size() < wanted) {
      numbers.append(++reached);
    }
    output.setSize(numbers.size());
    return output.size() == 0 ? null : output;
  }

  @Override
  public void close() {}
}
