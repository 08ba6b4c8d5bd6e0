package dev.quarry.planner.choose;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.access.AccessPath;
import dev.quarry.planner.access.AccessPaths;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.TextSearch;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the read of a table that has full-text searches. */
final class SearchPlanner {
  /** The share of a table's rows that a search is taken to find. */
  private static final double FOUND_SHARE = 0.001;

  /**
   * So that a search starts as a short statement. One that finds much is then moved to a worker.
   */
  private static final double MOST_FOUND = 100;

  private final LogicalScan scan;
  private final LogicalScan rows;
  private final AccessPaths paths;
  private final double tableRows;

  /**
   * The relevance that the conditions do not allow to be zero, if there is one. Rows come in its
   * order, as MySQL promises, so no switch turns its use off.
   */
  private final @Nullable ColumnRef required;

  SearchPlanner(
      LogicalScan scan,
      List<Expression> conditions,
      Estimator estimator,
      ColumnIds ids,
      PlanningContext context) {
    this.scan = scan;
    Set<ColumnRef> scores = scan.searches().keySet();
    Set<ColumnRef> stored = Sets.difference(Plans.outputSet(scan), scores);
    List<Column> columns = new ArrayList<>(Plans.keep(scan.columns(), scan.output(), stored));
    List<ColumnRef> output = new ArrayList<>(Plans.keep(scan.output(), scan.output(), stored));
    for (Column key : scan.table().clusteredKey().columns()) {
      if (scan.outputFor(key) == null) {
        columns.add(key);
        output.add(ids.create(key.name(), key.type(), false));
      }
    }
    rows = scan.withColumns(columns, output);
    paths =
        new AccessPaths(
            rows, Lists.filter(conditions, each -> !each.readsAnyOf(scores)), estimator, context);
    tableRows = estimator.rows(scan);
    required =
        scores.stream()
            .filter(score -> Lists.anyMatch(conditions, each -> rejectsZero(each, score)))
            .findFirst()
            .orElse(null);
  }

  private static boolean rejectsZero(Expression condition, ColumnRef score) {
    if (!condition.columns().equals(Set.of(score))
        || !condition.isDeterministic()
        || condition.readsParameter()) {
      return false;
    }
    Expression atZero =
        condition.rewrite(
            part -> ConstantFolder.fold(part.equals(score) ? Constant.zero(SqlType.DOUBLE) : part));
    return atZero instanceof Constant constant
        && (constant.value() == null || constant.value().equals(0L));
  }

  /** As in MySQL, only a single row by its key is preferred to the rows that the search finds. */
  Candidate unordered() {
    AccessPath path = paths.unordered();
    boolean single =
        path.scan().index().isUnique()
            && path.scan().rows() <= 1
            && !path.scan().ranges().contains(IndexRange.ALL);
    return required == null || single ? candidate(path, null) : driven(required);
  }

  /** Null if neither the search nor an index gives that order. */
  @Nullable Candidate ordered(List<SortKey> keys, double share) {
    if (required != null) {
      boolean byRelevance =
          keys.size() == 1 && keys.get(0).descending() && keys.get(0).expression().equals(required);
      return byRelevance ? driven(required) : null;
    }
    AccessPath path = paths.ordered(keys, share);
    return path == null ? null : candidate(path, null);
  }

  private Candidate driven(ColumnRef driver) {
    double found = Math.max(1, Math.min(MOST_FOUND, tableRows * FOUND_SHARE));
    TableScan byKey =
        new TableScan(
            scan.table(),
            scan.alias(),
            scan.table().clusteredKey(),
            List.of(IndexRange.ALL),
            rows.columns(),
            rows.output(),
            TableScan.Order.FORWARD,
            scan.locking(),
            found,
            null);
    return candidate(new AccessPath(byKey, found * Costs.POINT_READ), driver);
  }

  private Candidate candidate(AccessPath path, @Nullable ColumnRef driver) {
    List<ColumnRef> scores = new ArrayList<>(scan.searches().keySet());
    scores.sort(Comparator.comparing(score -> !score.equals(driver)));
    return new Candidate(
        new TextSearch(
            path.scan(),
            Lists.map(scores, score -> requireNonNull(scan.searches().get(score))),
            driver != null,
            Plans.concat(rows.output(), scores)),
        path.cost() + scores.size() * Costs.SEEK);
  }
}
