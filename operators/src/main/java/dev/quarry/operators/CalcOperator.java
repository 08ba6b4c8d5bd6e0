package dev.quarry.operators;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Filter;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters and projects. */
public final class CalcOperator implements Operator {
  private final Operator input;
  private final @Nullable Filter filter;
  private final Projection projection;

  public CalcOperator(
      Operator input,
      List<Expression> conditions,
      List<? extends Expression> projections,
      Scope scope) {

    filter = conditions.isEmpty() ? null : new Filter(conditions, scope);
    projection = new Projection(projections, scope);
    this.input = PortionOperator.feeding(projection, input, scope);
  }

  @Override
  public void open() {
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    for (Chunk chunk = input.next(wanted); chunk != null; chunk = input.next(wanted)) {
      if (filter == null) {
        return projection.apply(chunk);
      }
      if (filter.select(chunk) > 0) {
        return projection.apply(filter.passed());
      }
    }
    return null;
  }

  @Override
  public void close() {
    input.close();
  }
}
