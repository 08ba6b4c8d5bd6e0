package dev.quarry.planner.logical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import java.util.List;

/** Rows given as expressions, each already of its column's type. */
public record LogicalValues(List<List<Expression>> tuples, List<ColumnRef> output)
    implements LogicalPlan {
  /** The input of a SELECT without a table. */
  public static final LogicalValues ONE_ROW = new LogicalValues(List.of(List.of()), List.of());

  @Override
  public List<? extends Expression> reads() {
    return tuples.stream()
        .flatMap(List::stream)
        .filter(value -> !(value instanceof Constant))
        .toList();
  }
}
