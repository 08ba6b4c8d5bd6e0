package dev.quarry.planner.choose;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.rewrite.DistinctSplitting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Computes DISTINCT aggregates of different arguments, and the others, each from a run of their own
 * over the input. Every branch can then be split, and so runs in parallel and spills. Their rows
 * are put side by side by grouping once more.
 */
final class DistinctBranches {
  private DistinctBranches() {}

  static LogicalAggregate apply(LogicalAggregate aggregate, ColumnIds ids) {
    Map<List<Expression>, List<Integer>> branches = new LinkedHashMap<>();
    for (int i = 0; i < aggregate.calls().size(); i++) {
      AggregateCall call = aggregate.calls().get(i);
      branches
          .computeIfAbsent(
              call.distinct() ? call.arguments() : List.of(), unused -> new ArrayList<>())
          .add(i);
    }
    if (branches.size() < 2 || !isRepeatable(aggregate)) {
      return aggregate;
    }
    List<ColumnRef> values =
        aggregate.results().stream().map(result -> ids.temporary(result.asNullable())).toList();
    List<LogicalPlan> inputs = new ArrayList<>();
    List<List<ColumnRef>> sources = new ArrayList<>();
    for (List<Integer> own : branches.values()) {
      List<ColumnRef> columns = values.stream().map(ids::temporary).toList();
      Map<ColumnRef, Expression> absent = new LinkedHashMap<>();
      IntStream.range(0, columns.size())
          .filter(i -> !own.contains(i))
          .forEach(i -> absent.put(columns.get(i), new Constant(null, columns.get(i).type())));
      LogicalPlan branch =
          new LogicalAggregate(
              aggregate.input(),
              aggregate.keys(),
              own.stream().map(aggregate.calls()::get).toList(),
              own.stream().map(columns::get).toList());
      inputs.add(Plans.extend(new DistinctSplitting(ids).apply(branch), absent));
      sources.add(Plans.concat(aggregate.keys(), columns));
    }
    return new LogicalAggregate(
        new LogicalUnion(inputs, sources, Plans.concat(aggregate.keys(), values)),
        aggregate.keys(),
        values.stream()
            .map(value -> new AggregateCall(AggregateFunction.MAX, List.of(value), false))
            .toList(),
        aggregate.results());
  }

  /** Whether each run is sure to see the same rows. */
  private static boolean isRepeatable(LogicalPlan node) {
    if (node instanceof LogicalScan scan) {
      return scan.locking().mode() == Locking.Mode.NONE && !scan.table().isSystem();
    }
    // Which rows a limit keeps, and how a window numbers ties, may differ from run to run.
    return !(node instanceof LogicalLimit
            || node instanceof LogicalWindow
            || node instanceof LogicalFile)
        && node.reads().stream().allMatch(Expression::isDeterministic)
        && node.inputs().stream().allMatch(DistinctBranches::isRepeatable);
  }
}
