package dev.quarry.planner.cost;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.Restriction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The expected rows of a plan, with what is known of its columns. */
record Estimate(double rows, Map<ColumnRef, ColumnEstimate> columns) {
  /** Takes over the map. No estimate is below one row, since errors multiply. */
  static Estimate of(double rows, Map<ColumnRef, ColumnEstimate> columns) {
    double bounded = Math.max(1, Math.min(rows, 1e100));
    columns.replaceAll((column, estimate) -> estimate.withDistinctAtMost(bounded));
    return new Estimate(bounded, columns);
  }

  Estimate withRows(double newRows) {
    return of(newRows, new HashMap<>(columns));
  }

  /** The estimate for a column, or for an expression from the columns that it reads. */
  ColumnEstimate valuesOf(Expression expression) {
    if (Restriction.withoutWidening(expression) instanceof ColumnRef column) {
      ColumnEstimate known = columns.get(column);
      return known == null ? ColumnEstimate.computed(rows) : known;
    }
    double distinct = 1;
    for (ColumnRef column : expression.columns()) {
      distinct *= valuesOf(column).distinct();
    }
    return ColumnEstimate.computed(Math.min(distinct, rows));
  }

  /** How many combinations the values have. Columns of one table have at most its rows. */
  static double combinations(List<ColumnEstimate> values, ToDoubleFunction<ColumnEstimate> count) {
    Map<ColumnEstimate.Source, Double> perSource = new HashMap<>();
    double product = 1;
    for (ColumnEstimate value : values) {
      ColumnEstimate.Source source = value.source();
      if (source == null) {
        product *= count.applyAsDouble(value);
      } else {
        perSource.merge(
            source, count.applyAsDouble(value), (a, b) -> Math.min(a * b, source.rows()));
      }
    }
    for (double combinations : perSource.values()) {
      product *= combinations;
    }
    return product;
  }
}
