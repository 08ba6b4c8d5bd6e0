package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.planner.logical.Dependencies;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Stops hashing and comparing a group key that the other keys determine, as a customer's name is by
 * its id. The groups are the same, and any row of a group gives the value.
 */
final class GroupKeyReduction {
  private GroupKeyReduction() {}

  static LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalAggregate aggregate) || aggregate.keys().size() < 2) {
      return node;
    }
    Dependencies dependencies = new Dependencies(aggregate.input());
    List<ColumnRef> keys = new ArrayList<>(aggregate.keys());
    List<AggregateCall> calls = new ArrayList<>(aggregate.calls());
    List<ColumnRef> results = new ArrayList<>(aggregate.results());
    // Strings go first: they cost the most. One key must stay, for no input to give no group.
    List<ColumnRef> candidates = new ArrayList<>(keys);
    candidates.sort(Comparator.comparing(key -> !key.type().kind().isString()));
    for (ColumnRef candidate : candidates) {
      List<ColumnRef> others = Lists.filter(keys, key -> !key.equals(candidate));
      if (!others.isEmpty() && dependencies.determinedBy(others).contains(candidate)) {
        keys.remove(candidate);
        calls.add(new AggregateCall(AggregateFunction.ANY_VALUE, List.of(candidate), false));
        results.add(candidate);
      }
    }
    return new LogicalAggregate(aggregate.input(), keys, calls, results);
  }
}
