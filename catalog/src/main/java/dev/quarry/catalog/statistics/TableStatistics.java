package dev.quarry.catalog.statistics;

import dev.quarry.catalog.schema.Column;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates for one table.
 *
 * @param rowCount follows committed inserts and deletes, also between analyses
 * @param columns by column id; empty until the table has been analysed
 */
public record TableStatistics(long rowCount, Map<Integer, ColumnStatistics> columns) {
  public static final TableStatistics EMPTY = new TableStatistics(0, Map.of());

  public TableStatistics {
    columns = Map.copyOf(columns);
  }

  public @Nullable ColumnStatistics column(Column column) {
    return columns.get(column.id());
  }
}
