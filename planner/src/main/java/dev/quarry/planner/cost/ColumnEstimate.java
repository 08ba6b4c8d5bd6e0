package dev.quarry.planner.cost;

import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.expression.ColumnRef;
import dev.quarry.types.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column at some point of a plan.
 *
 * @param domain how many values the column's values are drawn from. Conditions on other columns
 *     leave it alone, which makes a join's estimate independent of the order of joins below it
 * @param distinct how many values are present
 * @param source the scan that it comes from, if any
 */
record ColumnEstimate(
    double domain,
    double distinct,
    @Nullable ColumnStatistics statistics,
    @Nullable Source source) {
  /** One scan of a table, told from others by its first column. */
  record Source(ColumnRef firstColumn, double rows) {}

  static ColumnEstimate computed(double distinct) {
    return new ColumnEstimate(distinct, distinct, null, null);
  }

  /** The one scan that all come from, or null. */
  static @Nullable Source sourceOf(List<ColumnEstimate> columns) {
    Source first = columns.isEmpty() ? null : columns.get(0).source;
    return first != null && Lists.allMatch(columns, column -> first.equals(column.source))
        ? first
        : null;
  }

  ColumnEstimate withDistinctAtMost(double limit) {
    return distinct <= limit ? this : new ColumnEstimate(domain, limit, statistics, source);
  }

  ColumnEstimate withDomain(double values) {
    double narrowed = Math.max(1, Math.min(domain, values));
    return new ColumnEstimate(narrowed, Math.min(distinct, narrowed), statistics, source);
  }
}
