package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * When all aggregates are DISTINCT over the same arguments, groups by those arguments first. Both
 * levels are then plain aggregations, which can run in parallel.
 */
public final class DistinctSplitting {
  private final ColumnIds ids;

  public DistinctSplitting(ColumnIds ids) {
    this.ids = ids;
  }

  public LogicalPlan apply(LogicalPlan node) {
    if (!(node instanceof LogicalAggregate aggregate) || aggregate.calls().isEmpty()) {
      return node;
    }
    List<Expression> arguments = aggregate.calls().get(0).arguments();
    if (!Lists.allMatch(
        aggregate.calls(), call -> call.distinct() && call.arguments().equals(arguments))) {
      return node;
    }
    Set<ColumnRef> available = Plans.outputSet(aggregate.input());
    Map<ColumnRef, Expression> computed = new LinkedHashMap<>();
    List<ColumnRef> values = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument instanceof ColumnRef column && available.contains(column)) {
        values.add(column);
      } else {
        values.add(ids.temporary(argument));
        computed.put(values.get(values.size() - 1), argument);
      }
    }
    List<ColumnRef> keys = Plans.concat(aggregate.keys(), values).stream().distinct().toList();
    return new LogicalAggregate(
        LogicalAggregate.distinct(Plans.extend(aggregate.input(), computed), keys),
        aggregate.keys(),
        Lists.map(
            aggregate.calls(),
            call -> new AggregateCall(call.function(), List.copyOf(values), false)),
        aggregate.results());
  }
}
