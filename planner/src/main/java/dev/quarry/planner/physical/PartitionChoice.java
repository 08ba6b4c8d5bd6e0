package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.PartitionBounds;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a table that a statement may read or write.
 *
 * @param row stands for the partitioning's columns in {@code function}
 * @param function null if those columns are compared or hashed as they are
 * @param ranges of {@link Partitioning#asIndex}, which narrow the choice each time that a scan
 *     starts
 */
public record PartitionChoice(
    Partitioning partitioning,
    PartitionBounds bounds,
    List<ColumnRef> row,
    @Nullable Expression function,
    List<Partition> partitions,
    List<IndexRange> ranges) {
  public PartitionChoice with(List<Partition> newPartitions, List<IndexRange> newRanges) {
    return new PartitionChoice(partitioning, bounds, row, function, newPartitions, newRanges);
  }

  public boolean narrowsAtRunTime() {
    return !ranges.contains(IndexRange.ALL);
  }

  /** Sets the bits for the positions of its partitions among all the table's. */
  public void markPartitions(BitSet positions) {
    List<Partition> all = partitioning.partitions();
    for (int at = 0, next = 0; next < partitions.size(); at++) {
      if (all.get(at).id() == partitions.get(next).id()) {
        positions.set(at);
        next++;
      }
    }
  }
}
