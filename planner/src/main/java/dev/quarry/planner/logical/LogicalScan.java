package dev.quarry.planner.logical;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.Search;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All rows of a table.
 *
 * @param output one for each of {@code columns}
 * @param searches by the output that holds its relevance. Its column is not one of the table's
 * @param partitions null unless a PARTITION clause limits it to these
 */
public record LogicalScan(
    Table table,
    String alias,
    List<Column> columns,
    List<ColumnRef> output,
    Locking locking,
    Map<ColumnRef, Search> searches,
    @Nullable List<Partition> partitions)
    implements LogicalPlan {
  public LogicalScan(
      Table table, String alias, List<Column> columns, List<ColumnRef> output, Locking locking) {
    this(table, alias, columns, output, locking, Map.of(), null);
  }

  public LogicalScan withColumns(List<Column> newColumns, List<ColumnRef> newOutput) {
    return new LogicalScan(
        table,
        alias,
        newColumns,
        newOutput,
        locking,
        searches.isEmpty()
            ? searches
            : ImmutableMap.copyOf(Maps.filterKeys(searches, newOutput::contains)),
        partitions);
  }

  public LogicalScan withSearch(ColumnRef score, Search search) {
    Column relevance = Column.of(-score.id() - 1, score.name(), score.type(), false);
    return new LogicalScan(
        table,
        alias,
        Plans.concat(columns, List.of(relevance)),
        Plans.concat(output, List.of(score)),
        locking,
        ImmutableMap.<ColumnRef, Search>builder()
            .putAll(searches)
            .put(score, search)
            .buildOrThrow(),
        partitions);
  }

  /** The output that holds a column, or null if the scan does not read it. */
  public @Nullable ColumnRef outputFor(Column column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).id() == column.id()) {
        return output.get(i);
      }
    }
    return null;
  }

  public LogicalScan withLocking(Locking newLocking) {
    return new LogicalScan(table, alias, columns, output, newLocking, searches, partitions);
  }

  public LogicalScan withPartitions(@Nullable List<Partition> chosen) {
    return new LogicalScan(table, alias, columns, output, locking, searches, chosen);
  }
}
