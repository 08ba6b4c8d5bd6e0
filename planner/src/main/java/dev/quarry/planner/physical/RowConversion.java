package dev.quarry.planner.physical;

import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;

/**
 * Computes the columns of one version of a table from the stored columns of another.
 *
 * @param steps each reads the values of the one before it
 */
public record RowConversion(Table from, List<Step> steps) {
  /** A projection. */
  public record Step(List<ColumnRef> input, List<Expression> values) {}

  /** Whether a row gives the same values each time. */
  public boolean isDeterministic() {
    return steps.stream()
        .flatMap(step -> step.values().stream())
        .allMatch(Expression::isDeterministic);
  }
}
