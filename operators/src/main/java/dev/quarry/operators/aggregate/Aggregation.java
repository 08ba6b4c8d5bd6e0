package dev.quarry.operators.aggregate;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What an aggregating operator computes. A final one reads its input's columns by position. */
public record Aggregation(
    AggregateMode mode, List<Expression> groupByItems, List<AggregateCall> aggFuncs) {
  /** The values that each input row contributes: the group items, then each function's inputs. */
  Projection inputs(Scope scope) {
    if (mode == AggregateMode.FINAL) {
      return new Projection(scope.input(), scope);
    }
    List<Expression> inputs = new ArrayList<>(groupByItems);
    aggFuncs.forEach(call -> inputs.addAll(call.arguments()));
    return new Projection(inputs, scope);
  }

  List<SqlType> keyTypes() {
    return Scope.typesOf(groupByItems);
  }

  /** The group items, as the input has them. */
  List<Expression> keys(Scope scope) {
    return mode == AggregateMode.FINAL
        ? List.copyOf(scope.input().subList(0, groupByItems.size()))
        : groupByItems;
  }

  boolean isSplittable() {
    for (AggregateCall call : aggFuncs) {
      if (!call.isSplittable()) {
        return false;
      }
    }
    return true;
  }

  /** Stand-ins for the keys and the partial states, for a final aggregation to read. */
  List<ColumnRef> stateColumns() {
    List<SqlType> types = new ArrayList<>(keyTypes());
    aggFuncs.forEach(call -> types.addAll(call.stateTypes()));
    return IntStream.range(0, types.size())
        .mapToObj(i -> new ColumnRef(i, "state", types.get(i), true))
        .toList();
  }
}
