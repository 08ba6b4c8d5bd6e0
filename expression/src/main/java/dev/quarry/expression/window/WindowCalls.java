package dev.quarry.expression.window;

import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The calls that share one partitioning and order, and so one sort. */
public record WindowCalls(List<Expression> partition, List<SortKey> order, List<WindowCall> calls) {
  /** The order in which the rows must arrive. */
  public List<SortKey> sortKeys() {
    return Stream.concat(partition.stream().map(key -> new SortKey(key, false)), order.stream())
        .toList();
  }

  public List<Expression> reads() {
    return Stream.concat(
            sortKeys().stream().map(SortKey::expression),
            calls.stream().flatMap(call -> call.reads().stream()))
        .toList();
  }

  public WindowCalls map(UnaryOperator<Expression> change) {
    return new WindowCalls(
        Lists.map(partition, change),
        Lists.map(order, key -> new SortKey(change.apply(key.expression()), key.descending())),
        Lists.map(calls, call -> call.map(change)));
  }
}
