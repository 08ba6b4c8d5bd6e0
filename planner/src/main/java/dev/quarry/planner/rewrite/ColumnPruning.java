package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.types.Lists;
import java.util.Set;

/** Drops the columns that nothing reads, and the projections that compute nothing. */
final class ColumnPruning {
  private ColumnPruning() {}

  static LogicalPlan apply(LogicalPlan plan, Set<ColumnRef> needed) {
    LogicalPlan node = withOnly(plan, needed);
    if (node.inputs().isEmpty()) {
      return node;
    }
    Set<ColumnRef> below = Plans.neededBelow(node, needed);
    LogicalPlan pruned = node.mapInputs(input -> apply(input, below));
    return pruned instanceof LogicalProject project
            && project.expressions().equals(project.output())
        ? project.input()
        : pruned;
  }

  private static LogicalPlan withOnly(LogicalPlan node, Set<ColumnRef> needed) {
    if (node instanceof LogicalScan scan) {
      return scan.withColumns(
          Plans.keep(scan.columns(), scan.output(), needed),
          Plans.keep(scan.output(), scan.output(), needed));
    }
    if (node instanceof LogicalFile file && file.file() instanceof FileRead read) {
      return new LogicalFile(
          new FileRead(
              read.path(),
              read.file(),
              Plans.keep(read.positions(), read.output(), needed),
              Plans.keep(read.output(), read.output(), needed)));
    }
    if (node instanceof LogicalProject project) {
      return project.keeping(needed);
    }
    if (node instanceof LogicalAggregate aggregate) {
      return new LogicalAggregate(
          aggregate.input(),
          aggregate.keys(),
          Plans.keep(aggregate.calls(), aggregate.results(), needed),
          Plans.keep(aggregate.results(), aggregate.results(), needed));
    }
    if (node instanceof LogicalWindow window) {
      WindowCalls all = window.window();
      return new LogicalWindow(
          window.input(),
          new WindowCalls(
              all.partition(), all.order(), Plans.keep(all.calls(), window.results(), needed)),
          Plans.keep(window.results(), window.results(), needed));
    }
    if (node instanceof LogicalUnion union) {
      return new LogicalUnion(
          union.inputs(),
          Lists.map(union.sources(), from -> Plans.keep(from, union.output(), needed)),
          Plans.keep(union.output(), union.output(), needed));
    }
    return node;
  }
}
