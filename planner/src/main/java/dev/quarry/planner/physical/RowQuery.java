package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import java.util.List;

/**
 * A query that a write runs for a single row, whose values it reads as outer columns.
 *
 * @param outer the columns that it may read
 */
public record RowQuery(PhysicalPlan plan, List<ColumnRef> outer) {}
