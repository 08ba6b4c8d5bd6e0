package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads a table whose rows the engine computes.
 *
 * @param output one for each of {@code columns}
 * @param lookups tell which rows need not be computed. A filter above still tests the rest
 */
public record SystemScan(
    Table table, List<Column> columns, List<ColumnRef> output, List<Lookup> lookups, double rows)
    implements PhysicalPlan {
  /**
   * The strings that a column must equal one of; or with {@code isPattern}, one that it must be
   * LIKE.
   */
  public record Lookup(Column column, List<Expression> values, boolean isPattern) {}

  /** The lookups that lead straight to their rows. */
  public Stream<Lookup> keyLookups() {
    return lookups.stream()
        .filter(
            lookup ->
                !lookup.isPattern
                    && Lists.anyMatch(
                        table.secondaryIndexes(), index -> index.holds(lookup.column)));
  }

  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
