package dev.quarry.operators.aggregate;

import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import java.util.ArrayList;
import java.util.List;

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
}
