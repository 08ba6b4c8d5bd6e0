package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds a table's partitioning, and the PARTITION clause that a statement may put after its name.
 */
public final class PartitionBinder {
  private PartitionBinder() {}

  /** Null if no names are given. */
  static @Nullable List<Partition> named(List<String> names, Relation relation) {
    if (names.isEmpty()) {
      return null;
    }
    if (relation instanceof Table table && table.partitioning() != null) {
      return table.partitioning().named(names, table.name());
    }
    throw new SqlException(ErrorCode.PARTITION_CLAUSE_WITHOUT_PARTITIONS);
  }

  /**
   * Null if the table has no partitions.
   *
   * @param partitions null for all
   */
  public static @Nullable PartitionChoice choice(
      Table table, @Nullable List<Partition> partitions, PlanningContext context) {
    Partitioning partitioning = table.partitioning();
    if (partitioning == null) {
      return null;
    }
    Binding binding = new Binding(context);
    List<Field> fields = FromBinder.scan(table, table.name(), Locking.NONE, binding.ids).fields();
    String sql = partitioning.scheme().expressionSql();
    Expression function = sql == null ? null : TargetBinder.stored(sql, fields, binding);
    return new PartitionChoice(
        partitioning,
        table.partitionBounds(),
        Lists.map(
            partitioning.columns(),
            column -> (ColumnRef) fields.get(table.position(column)).value()),
        function instanceof ColumnRef && !partitioning.method().isHashed() ? null : function,
        partitions == null ? partitioning.partitions() : partitions,
        List.of(IndexRange.ALL));
  }
}
