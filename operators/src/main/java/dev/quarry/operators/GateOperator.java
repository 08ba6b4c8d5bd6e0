package dev.quarry.operators;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Filter;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters by conditions that read none of the input, which is not even opened unless they hold. */
public final class GateOperator implements Operator {
  private final Operator input;
  private final Filter filter;
  private boolean passes;

  public GateOperator(Operator input, List<Expression> conditions, Scope scope) {
    this.input = input;
    filter = new Filter(conditions, scope.withInput(List.of()));
  }

  @Override
  public void open() {
    passes = filter.select(Evaluator.ONE_ROW) > 0;
    if (passes) {
      input.open();
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    return passes ? input.next(wanted) : null;
  }

  @Override
  public void close() {
    input.close();
  }
}
