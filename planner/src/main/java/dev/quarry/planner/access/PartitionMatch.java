package dev.quarry.planner.access;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.PartitionBinder;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that hold all rows which can pass some conditions.
 *
 * @param count how many of them a scan is expected to read
 */
record PartitionMatch(PartitionChoice choice, double count) {
  /**
   * Null if the table has no partitions. Constants prune them now, and other values when the scan
   * starts.
   */
  static @Nullable PartitionMatch of(
      LogicalScan scan, Restrictions restrictions, Estimator estimator, PlanningContext context) {
    PartitionChoice all = PartitionBinder.choice(scan.table(), scan.partitions(), context);
    if (all == null) {
      return null;
    }
    Index deciding = all.partitioning().asIndex();
    IndexMatch match = IndexMatch.of(scan, deciding, restrictions, estimator);
    PartitionChoice choice = all.with(all.partitions(), match.ranges());
    if (Lists.allMatch(match.ranges(), range -> ConstantFolder.areConstant(range.values()))) {
      List<Partition> pruned = match.isBounded() ? context.prune(choice) : all.partitions();
      return new PartitionMatch(all.with(pruned, all.ranges()), pruned.size());
    }
    boolean points =
        Lists.allMatch(match.ranges(), range -> range.prefix().size() == deciding.parts().size());
    return new PartitionMatch(
        choice, Math.min(all.partitions().size(), points ? match.seeks() : Double.MAX_VALUE));
  }

  /**
   * What it takes to read an index's ranges in each of the partitions, which are taken to be
   * equally large.
   */
  IndexMatch applyTo(IndexMatch match, double tableRows) {
    double rows = Math.max(1, tableRows * count / choice.partitioning().partitions().size());
    return new IndexMatch(
        match.ranges(),
        Math.min(match.rows(), rows),
        match.seeks() * count,
        match.pointReads() * count);
  }
}
