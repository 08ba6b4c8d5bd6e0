package dev.quarry.planner.choose;

import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.StreamAgg;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.Lists;
import dev.quarry.types.number.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses between streaming, hashing, and hashing in two phases. */
final class AggregatePlanner {
  /** Fewer rows than this are not worth sharing out among workers. */
  private static final double MIN_PARALLEL_ROWS = 10_000;

  private final PhysicalPlanner planner;
  private final ColumnIds ids;

  AggregatePlanner(PhysicalPlanner planner, ColumnIds ids) {
    this.planner = planner;
    this.ids = ids;
  }

  /**
   * The forms that pay only for many rows. They are chosen here, once the joins have their order.
   */
  private LogicalAggregate forManyRows(LogicalAggregate aggregate) {
    PlanningContext context = planner.context;
    if (planner.estimator.rows(aggregate.input()) < context.largeScanRows()) {
      return aggregate;
    }
    LogicalAggregate split =
        context.isEnabled(Optimization.DISTINCT_AGGREGATE_SPLITTING)
            ? DistinctBranches.apply(aggregate, ids)
            : aggregate;
    return context.isEnabled(Optimization.AGGREGATE_PUSHDOWN)
        ? new AggregatePushdown(planner.estimator, ids, context.largeScanRows()).apply(split)
        : split;
  }

  Candidate plan(LogicalAggregate written) {
    LogicalAggregate aggregate = forManyRows(written);
    Set<ColumnRef> below = Plans.neededBelow(aggregate, Set.of());
    double rows = planner.estimator.rows(aggregate);
    Candidate best = overAllRows(aggregate, below, rows);
    Candidate loose = LooseScans.inputFor(aggregate, below, planner);
    return loose == null
        ? best
        : best.orCheaper(
            loose.then(
                new HashAgg(
                    loose.plan(),
                    AggregateMode.COMPLETE,
                    List.copyOf(aggregate.keys()),
                    aggregate.calls(),
                    aggregate.output(),
                    rows),
                loose.rows() * Costs.HASH_AGGREGATE_ROW));
  }

  private Candidate overAllRows(LogicalAggregate aggregate, Set<ColumnRef> below, double rows) {
    Candidate input = planner.plan(aggregate.input(), below);
    boolean splits =
        Lists.allMatch(aggregate.calls(), AggregateCall::isSplittable)
            && (input.rows() >= MIN_PARALLEL_ROWS || hasPushdown(input.plan()));
    if (aggregate.keys().isEmpty() && !splits) {
      return stream(aggregate, input, rows, false);
    }
    if (splits && followsKey(aggregate, input.plan())) {
      return stream(aggregate, input, rows, true);
    }
    List<Expression> keys = List.copyOf(aggregate.keys());
    Candidate hashed =
        input.then(
            new HashAgg(
                splits ? partial(aggregate, input.plan(), rows) : input.plan(),
                splits ? AggregateMode.FINAL : AggregateMode.COMPLETE,
                keys,
                aggregate.calls(),
                aggregate.output(),
                rows),
            input.rows()
                * (keys.isEmpty() ? Costs.STREAM_AGGREGATE_ROW : Costs.HASH_AGGREGATE_ROW));
    if (keys.isEmpty() || input.rows() >= MIN_PARALLEL_ROWS) {
      return hashed;
    }
    List<SortKey> order = Lists.map(keys, key -> new SortKey(key, false));
    Candidate ordered =
        planner.scans.ordered(aggregate.input(), below, order, Double.POSITIVE_INFINITY);
    return ordered == null ? hashed : hashed.orCheaper(stream(aggregate, ordered, rows, false));
  }

  /** Whether it groups a large scan by nothing but the first column of the key that is read. */
  private boolean followsKey(LogicalAggregate aggregate, PhysicalPlan input) {
    PlanningContext context = planner.context;
    if (aggregate.keys().size() != 1
        || !(input instanceof Pushdown pushdown)
        || context.hasDistantStore()
        || !context.isEnabled(Optimization.PARALLEL_STREAM_AGGREGATION)
        || !Calcs.canPush(input, aggregate.reads())) {
      return false;
    }
    PhysicalPlan node = pushdown.fragment();
    while (node instanceof Calc calc) {
      node = calc.input();
    }
    if (!(node instanceof TableScan scan)
        || scan.rows() < context.largeScanRows()
        || !scan.index().isClustered()
        || scan.partitions() != null) {
      return false;
    }
    ColumnRef key = aggregate.keys().get(0);
    int position = scan.output().indexOf(key);
    IndexPart first = scan.index().parts().get(0);
    return position >= 0
        && scan.columns().get(position).id() == first.column().id()
        && !first.descending()
        && (key.type().kind().isTemporal()
            || (key.type().kind().isInteger() && !Integers.usesSignBit(key.type())));
  }

  private static boolean hasPushdown(PhysicalPlan plan) {
    return plan instanceof Pushdown || Lists.anyMatch(plan.inputs(), AggregatePlanner::hasPushdown);
  }

  private static Candidate stream(
      LogicalAggregate aggregate, Candidate input, double rows, boolean parallel) {
    return input.then(
        new StreamAgg(
            input.plan(),
            List.copyOf(aggregate.keys()),
            aggregate.calls(),
            aggregate.output(),
            rows,
            parallel),
        input.rows() * Costs.STREAM_AGGREGATE_ROW);
  }

  private PhysicalPlan partial(LogicalAggregate aggregate, PhysicalPlan input, double rows) {
    List<ColumnRef> output = new ArrayList<>(aggregate.keys());
    for (AggregateCall call : aggregate.calls()) {
      call.stateTypes().forEach(type -> output.add(ids.temporary("state", type, true)));
    }
    boolean pushed = Calcs.canPush(input, aggregate.reads());
    PhysicalPlan partial =
        new HashAgg(
            pushed ? ((Pushdown) input).fragment() : input,
            AggregateMode.PARTIAL,
            List.copyOf(aggregate.keys()),
            aggregate.calls(),
            output,
            rows);
    return pushed ? new Pushdown(partial) : partial;
  }
}
