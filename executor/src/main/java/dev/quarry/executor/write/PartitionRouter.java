package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.PartitionBounds;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Table;
import dev.quarry.executor.range.PartitionFinder;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row that is written the id of its partition. */
final class PartitionRouter {
  private final List<Partition> partitions;
  private final PartitionFinder finder;
  private final BitSet allowed = new BitSet();
  private final int[] positions;
  private final int idPosition;
  private final Vector[] values;
  private final LongVector ids = new LongVector();

  /** Null if the table has no partitions. */
  static @Nullable PartitionRouter of(TableRules rules) {
    return rules.partitions() == null
        ? null
        : new PartitionRouter(rules.table(), rules.partitions());
  }

  private PartitionRouter(Table table, PartitionChoice choice) {
    Partitioning partitioning = choice.partitioning();
    partitions = partitioning.partitions();
    finder = new PartitionFinder(choice);
    choice.markPartitions(allowed);
    positions = partitioning.columns().stream().mapToInt(table::position).toArray();
    idPosition = table.position(partitioning.idColumn());
    values =
        partitioning.columns().stream()
            .map(column -> Vector.of(column.type()))
            .toArray(Vector[]::new);
  }

  /**
   * Replaces the ids among the stored columns by a vector that is right for this one row. A whole
   * batch cannot be done at once, since AUTO_INCREMENT values come a row at a time.
   */
  void place(Vector[] columns, int row) {
    for (int i = 0; i < values.length; i++) {
      values[i].clear();
      values[i].append(columns[positions[i]], row);
    }
    int position = finder.find(values);
    if (position == PartitionBounds.NONE) {
      throw finder.noPartitionFor(values);
    } else if (!allowed.get(position)) {
      throw new SqlException(ErrorCode.ROW_OUTSIDE_PARTITIONS);
    }
    ids.reset(row + 1);
    ids.values()[row] = partitions.get(position).id();
    columns[idPosition] = ids;
  }
}
