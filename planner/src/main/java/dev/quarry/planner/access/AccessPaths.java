package dev.quarry.planner.access;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest way to read the rows of one table that may pass some conditions. */
public final class AccessPaths {
  /**
   * An index is used until it costs this many times as much as a scan of the column copy. The copy
   * must first be built, and then be kept up by every write.
   */
  static final double INDEX_PREFERENCE = 4;

  /** So many trips to a distant store are better than a scan of a table that may have grown. */
  private static final int RISKED_TRIPS = 10;

  private final LogicalScan scan;
  private final List<Expression> conditions;
  private final Restrictions restrictions;
  private final @Nullable PartitionMatch partitions;
  private final Estimator estimator;
  private final PlanningContext context;

  public AccessPaths(
      LogicalScan scan, List<Expression> conditions, Estimator estimator, PlanningContext context) {
    this.scan = scan;
    this.conditions = conditions;
    this.estimator = estimator;
    this.context = context;
    List<Expression> usable = context.isEnabled(Optimization.INDEX_RANGES) ? conditions : List.of();
    restrictions = Restrictions.of(usable, scan, estimator);
    partitions = PartitionMatch.of(scan, restrictions, estimator, context);
  }

  /** The cheapest path that gives the rows in any order. */
  public AccessPath unordered() {
    Index clustered = scan.table().clusteredKey();
    IndexMatch byKey = match(clustered);
    double byRows = rowCost(clustered, byKey, 1);
    double byColumns =
        canUseColumnCopy()
            ? Costs.FULL_SCAN_START + byKey.rows() * Costs.COLUMN_ROW
            : Double.POSITIVE_INFINITY;
    double cost = byKey.isBounded() ? byRows : fullScanStart() + byRows;
    AccessPath best = path(clustered, byKey, TableScan.Order.ANY, Math.min(cost, byColumns));
    double toBeat = Math.min(cost, byColumns * INDEX_PREFERENCE);
    List<Index> indexes = scan.table().ordinaryIndexes();
    for (Index index : indexes.subList(1, indexes.size())) {
      IndexMatch match = match(index);
      double indexCost = index.visible() && match.isBounded() ? rowCost(index, match, 1) : toBeat;
      if (indexCost < toBeat) {
        best = path(index, match, TableScan.Order.ANY, indexCost);
        toBeat = indexCost;
      }
    }
    return best;
  }

  /**
   * The cheapest of {@link #unordered()} and some searches. Any search beats computing JSON for
   * every row.
   */
  public AccessPath unordered(List<ArraySearch> searches) {
    AccessPath best = unordered();
    for (ArraySearch search : searches) {
      IndexMatch match = search.before(match(search.index().withoutArray()), estimator.rows(scan));
      double cost = rowCost(search.index(), match, 1);
      if (cost < best.cost() || best.readsAll()) {
        best = path(search.index(), match, TableScan.Order.ANY, cost);
      }
    }
    return best;
  }

  /**
   * The cheapest path that gives the rows in an order, or null if no index has it.
   *
   * @param share how much of the result will be read
   */
  public @Nullable AccessPath ordered(List<SortKey> keys, double share) {
    Set<ColumnRef> fixed = Restriction.fixedBy(conditions, Plans.outputSet(scan));
    List<SortKey> open = Lists.filter(keys, key -> !fixed.contains(key.expression()));
    AccessPath best = null;
    for (Index index : scan.table().ordinaryIndexes()) {
      TableScan.Order order = direction(index, open, fixed);
      if (order != null && index.visible()) {
        IndexMatch match = match(index);
        // Rows that pass may all lie at the far end, so a scan that only filters is a gamble.
        double risk = match.isBounded() || conditions.isEmpty() ? 0 : fullScanStart();
        double cost = risk + rowCost(index, match, share);
        best = best == null || cost < best.cost() ? path(index, match, order, cost) : best;
      }
    }
    return best;
  }

  /** The ranges of one index that the conditions allow. */
  public TableScan through(Index index) {
    return path(index, match(index), TableScan.Order.ANY, 0).scan();
  }

  /** The direction in which an index gives the order, or null. */
  private TableScan.@Nullable Order direction(
      Index index, List<SortKey> keys, Set<ColumnRef> fixed) {
    // Entries that tie in a secondary index are in the order of the clustered key.
    List<IndexPart> parts = Plans.concat(index.parts(), scan.table().clusteredKey().parts());
    Set<ColumnRef> settled = new HashSet<>(fixed);
    int matched = 0;
    boolean backward = false;
    for (int i = 0; i < parts.size() && matched < keys.size(); i++) {
      ColumnRef column = scan.outputFor(parts.get(i).column());
      if (!settled.add(column) && column != null) {
        continue;
      }
      boolean reversed = keys.get(matched).descending() != parts.get(i).descending();
      if (parts.get(i).isPrefix()
          || !keys.get(matched).expression().equals(column)
          || (matched > 0 && reversed != backward)) {
        return null;
      }
      backward = reversed;
      matched++;
    }
    if (matched < keys.size()) {
      return null;
    }
    return backward ? TableScan.Order.BACKWARD : TableScan.Order.FORWARD;
  }

  private IndexMatch match(Index index) {
    IndexMatch match =
        restrictions.isEmpty() || index.parts().isEmpty()
            ? IndexMatch.whole(estimator.rows(scan))
            : IndexMatch.of(scan, index, restrictions, estimator);
    return partitions == null ? match : partitions.applyTo(match, estimator.rows(scan));
  }

  private boolean canUseColumnCopy() {
    return scan.locking().mode() == Locking.Mode.NONE
        && context.isEnabled(Optimization.PUSHDOWN)
        && context.isEnabled(Optimization.COLUMN_COPY);
  }

  private double rowCost(Index index, IndexMatch match, double share) {
    boolean covers =
        index.isClustered()
            || (scan.locking().mode() == Locking.Mode.NONE
                && Lists.allMatch(scan.columns(), column -> scan.table().covers(index, column)));
    double perRow = Costs.NEXT_ROW + (covers ? 0 : Costs.POINT_READ + roundTrip());
    return match.seeks() * roundTrip()
        + match.pointReads() * Costs.POINT_READ
        + (match.seeks() - match.pointReads()) * Costs.SEEK
        + Math.max(1, match.rows() * share) * perRow;
  }

  private double fullScanStart() {
    return Costs.FULL_SCAN_START + RISKED_TRIPS * roundTrip();
  }

  /** A locking read is not to lock a whole table for the sake of a few trips. */
  private double roundTrip() {
    return context.hasDistantStore() && scan.locking().mode() == Locking.Mode.NONE
        ? Costs.ROUND_TRIP
        : 0;
  }

  private AccessPath path(Index index, IndexMatch match, TableScan.Order order, double cost) {
    return new AccessPath(
        new TableScan(
            scan.table(),
            scan.alias(),
            index,
            match.ranges(),
            scan.columns(),
            scan.output(),
            order,
            scan.locking(),
            match.rows(),
            partitions == null ? null : partitions.choice()),
        cost);
  }
}
