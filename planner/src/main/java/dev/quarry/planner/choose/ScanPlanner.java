package dev.quarry.planner.choose;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.kv.Isolation;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.access.AccessPath;
import dev.quarry.planner.access.AccessPaths;
import dev.quarry.planner.access.ArraySearch;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.UnionAll;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a table read: a scan with the filters and projections directly above it. */
final class ScanPlanner {
  /** A range of fewer rows is read in place, with less to set up than in the coprocessor. */
  private static final double MIN_PUSHED_ROWS = 2_000;

  private final PlanningContext context;
  private final Estimator estimator;
  private final ColumnIds ids;

  ScanPlanner(PlanningContext context, Estimator estimator, ColumnIds ids) {
    this.ids = ids;
    this.context = context;
    this.estimator = estimator;
  }

  static boolean isTableRead(LogicalPlan node) {
    return node instanceof LogicalScan
        || (node instanceof LogicalFilter filter && filter.input() instanceof LogicalScan);
  }

  static LogicalScan scanOf(LogicalPlan read) {
    return (LogicalScan) (read instanceof LogicalFilter filter ? filter.input() : read);
  }

  static List<Expression> conditionsOf(LogicalPlan read) {
    return read instanceof LogicalFilter filter ? filter.conditions() : List.of();
  }

  private AccessPaths paths(LogicalPlan read) {
    return new AccessPaths(scanOf(read), conditionsOf(read), estimator, context);
  }

  private List<ArraySearch> arraySearches(LogicalPlan read) {
    return ArraySearch.among(conditionsOf(read), scanOf(read), ids, context);
  }

  private SearchPlanner searches(LogicalPlan read) {
    return new SearchPlanner(scanOf(read), conditionsOf(read), estimator, ids, context);
  }

  Candidate unordered(LogicalPlan read, Set<ColumnRef> needed) {
    LogicalScan scan = scanOf(read);
    Candidate source;
    if (scan.table().isSystem()) {
      source = SystemScans.plan(scan, conditionsOf(read), estimator.rows(scan));
    } else if (!scan.searches().isEmpty()) {
      source = searches(read).unordered();
    } else {
      AccessPath path = paths(read).unordered(arraySearches(read));
      Candidate union = union(read, needed, path);
      if (union != null) {
        return union;
      }
      source =
          new Candidate(
              isPushed(path.scan()) ? new Pushdown(path.scan()) : path.scan(), path.cost());
    }
    return read instanceof LogicalFilter ? calc(read, source, needed) : source;
  }

  /** The cheapest {@link IndexUnion} that beats a path, or null. */
  private @Nullable Candidate union(LogicalPlan read, Set<ColumnRef> needed, AccessPath rival) {
    if (!context.isEnabled(Optimization.INDEX_UNION) || !holdsStill(scanOf(read).locking())) {
      return null;
    }
    Candidate best = null;
    double toBeat = rival.costToBeat();
    for (Expression or : Lists.filter(conditionsOf(read), IndexUnion::canSplitAt)) {
      Candidate union = union(read, needed, IndexUnion.split(conditionsOf(read), or), toBeat);
      if (union != null) {
        best = union;
        toBeat = union.cost();
      }
    }
    return best;
  }

  /** Whether no row can move into a branch that has been read, and so be missed by all. */
  private boolean holdsStill(Locking locking) {
    return locking.mode() == Locking.Mode.NONE
        || (context.locksRanges()
            && context.isolation() != Isolation.READ_COMMITTED
            && locking.onConflict() != Locking.OnConflict.SKIP_LOCKED);
  }

  private @Nullable Candidate union(
      LogicalPlan read, Set<ColumnRef> needed, List<List<Expression>> filters, double toBeat) {
    List<PhysicalPlan> inputs = new ArrayList<>();
    double cost = 0;
    for (List<Expression> conditions : filters) {
      LogicalFilter branch = new LogicalFilter(scanOf(read), conditions);
      AccessPath path = paths(branch).unordered(arraySearches(branch));
      cost += path.cost();
      if (path.readsAll() || cost >= toBeat) {
        return null;
      }
      inputs.add(calc(branch, new Candidate(path.scan(), 0), needed).plan());
    }
    return new Candidate(new UnionAll(inputs, inputs.get(0).output(), estimator.rows(read)), cost);
  }

  private boolean isPushed(TableScan scan) {
    return context.isEnabled(Optimization.PUSHDOWN)
        && scan.locking().mode() == Locking.Mode.NONE
        && scan.index().isOrdinary()
        && (scan.ranges().contains(IndexRange.ALL)
            || (scan.rows() >= MIN_PUSHED_ROWS
                && !Lists.anyMatch(scan.ranges(), ScanPlanner::readsOuterRow)));
  }

  static boolean readsOuterRow(IndexRange range) {
    return Lists.anyMatch(range.values(), Expression::readsColumn);
  }

  /**
   * A plan that takes its order from an index, or null if the node is no table read or no index has
   * that order. Its cost is that of the first {@code wanted} rows.
   */
  @Nullable Candidate ordered(
      LogicalPlan node, Set<ColumnRef> needed, List<SortKey> keys, double wanted) {
    if (node instanceof LogicalProject project) {
      Map<ColumnRef, Expression> definitions = project.definitions();
      List<SortKey> keysBelow =
          Expressions.mapKeys(keys, key -> definitions.getOrDefault(key, key));
      Candidate input =
          ordered(project.input(), Plans.neededBelow(node, needed), keysBelow, wanted);
      return input == null ? null : calc(node, input, needed);
    }
    if (!isTableRead(node)
        || scanOf(node).table().isSystem()
        || !context.isEnabled(Optimization.INDEX_ORDER)) {
      return null;
    }
    double share = Math.min(1, wanted / estimator.rows(node));
    Candidate source;
    if (scanOf(node).searches().isEmpty()) {
      AccessPath path = paths(node).ordered(keys, share);
      // A rare element would have the whole index read in that order.
      source =
          path == null || (path.readsAll() && !arraySearches(node).isEmpty())
              ? null
              : new Candidate(path.scan(), path.cost());
    } else {
      source = searches(node).ordered(keys, share);
    }
    return source != null && node instanceof LogicalFilter ? calc(node, source, needed) : source;
  }

  /** Carries out a filter or a projection. */
  Candidate calc(LogicalPlan node, Candidate input, Set<ColumnRef> needed) {
    PhysicalPlan below = input.plan();
    if (node instanceof LogicalProject project) {
      LogicalProject kept = project.keeping(needed);
      return input.then(
          Calcs.calc(below, List.of(), kept.expressions(), kept.output(), below.rows()), 0);
    }
    LogicalFilter filter = (LogicalFilter) node;
    double rows = Math.min(estimator.rows(filter), below.rows());
    List<Expression> conditions = inBestOrder(filter);
    // What cannot run in the coprocessor must not keep the conditions before it from doing so.
    int pushable = 0;
    while (pushable < conditions.size()
        && Calcs.canPush(below, List.of(conditions.get(pushable)))) {
      pushable++;
    }
    if (pushable > 0 && pushable < conditions.size()) {
      below =
          Calcs.calc(
              below,
              conditions.subList(0, pushable),
              List.copyOf(below.output()),
              below.output(),
              rows);
      conditions = conditions.subList(pushable, conditions.size());
    }
    List<ColumnRef> output = Plans.keep(below.output(), below.output(), needed);
    return input.then(Calcs.calc(below, conditions, List.copyOf(output), output, rows), 0);
  }

  /**
   * Puts first the conditions that drop most rows for least work. Those that may fail or have
   * effects go last, in the order written, where they see no more rows than they would have.
   */
  private List<Expression> inBestOrder(LogicalFilter filter) {
    if (filter.conditions().size() < 2) {
      return filter.conditions();
    }
    IdentityHashMap<Expression, Double> ranks = new IdentityHashMap<>();
    for (Expression condition : filter.conditions()) {
      boolean movable = condition.isDeterministic() && !condition.mayFail();
      ranks.put(
          condition,
          movable ? (estimator.share(filter.input(), condition) - 1) / work(condition) : 1);
    }
    List<Expression> sorted = new ArrayList<>(filter.conditions());
    sorted.sort(Comparator.comparingDouble(condition -> requireNonNull(ranks.get(condition))));
    return List.copyOf(sorted);
  }

  private static double work(Expression expression) {
    double work = expression instanceof ColumnRef && expression.type().kind().isString() ? 6 : 1;
    for (Expression argument : expression.arguments()) {
      work += work(argument);
    }
    return work;
  }
}
