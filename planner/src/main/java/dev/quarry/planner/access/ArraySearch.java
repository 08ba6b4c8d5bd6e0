package dev.quarry.planner.access;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.ArrayCalls;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.types.Lists;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A way to find the rows that may pass a condition through a multi-valued index.
 *
 * @param searches as {@link ArrayCalls#searchFor} gives them, one for each branch of an OR
 */
public record ArraySearch(Index index, List<Expression> searches) {
  /** No statistics tell how many rows have an element, so it is taken to be this share. */
  private static final double SHARE_PER_ELEMENT = 0.001;

  /** The guess stays low enough for the plan to be cached. */
  private static final double MOST_ROWS_PER_ELEMENT = 50;

  public static List<ArraySearch> among(
      List<Expression> conditions, LogicalScan scan, ColumnIds ids, PlanningContext context) {
    List<ArraySearch> found = new ArrayList<>();
    for (Index index : scan.table().indexes()) {
      Column array = index.array();
      if (array != null && index.visible() && context.isEnabled(Optimization.INDEX_RANGES)) {
        Expression indexed = Definitions.formula(array, scan, ids, context);
        // What is computed from a TIMESTAMP depends on the time zone of the session that wrote it.
        if (!indexed.anyMatch(part -> part.type().kind() == TypeKind.TIMESTAMP)) {
          conditions.stream()
              .map(condition -> searchesFor(condition, indexed, Plans.outputSet(scan)))
              .filter(searches -> !searches.isEmpty())
              .forEach(searches -> found.add(new ArraySearch(index, searches)));
        }
      }
    }
    return found;
  }

  /** None unless each branch has one whose elements are known before the scan. */
  private static List<Expression> searchesFor(
      Expression condition, Expression indexed, Set<ColumnRef> row) {
    List<Expression> searches = new ArrayList<>();
    for (Expression branch : Expressions.disjuncts(condition)) {
      Expression search = ArrayCalls.searchFor(branch, indexed);
      if (search == null || search.readsAnyOf(row) || !search.isDeterministic()) {
        return List.of();
      }
      searches.add(search);
    }
    return List.copyOf(searches);
  }

  /** Puts the array in front of a match of the index's other parts. */
  IndexMatch before(IndexMatch others, double tableRows) {
    IndexRange.Choices elements = new IndexRange.Choices(searches, false);
    double rowsEach =
        index.isUnique() ? 1 : Math.min(MOST_ROWS_PER_ELEMENT, tableRows * SHARE_PER_ELEMENT);
    double share = Math.min(1, others.rows() / Math.max(1, tableRows));
    return new IndexMatch(
        Lists.map(
            others.ranges(),
            range ->
                new IndexRange(
                    Plans.concat(List.of(elements), range.prefix()),
                    range.low(),
                    range.high(),
                    range.skipsNull())),
        Math.max(1, searches.size() * rowsEach * share),
        searches.size() * others.seeks(),
        0);
  }
}
