package dev.quarry.executor;

import dev.quarry.catalog.schema.Partition;
import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.request.SentFragment;
import dev.quarry.coprocessor.scan.ArrayIndexScan;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.LooseIndexScan;
import dev.quarry.coprocessor.scan.MatchingRowScan;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.RowScan;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.executor.range.PartitionPruner;
import dev.quarry.executor.range.RangeBuilder;
import dev.quarry.executor.search.SearchOperator;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.operators.Meter;
import dev.quarry.operators.Operator;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.Limit;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.LooseScan;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.TextSearch;
import dev.quarry.planner.physical.TopN;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides how a table is read, and hands what is pushed down to the coprocessor. */
final class Scans {
  private final ExecutionEnvironment environment;
  private final Predicate<Optimization> enabled;
  private final Scope scope;
  private final boolean parallel;
  private final @Nullable Profile profile;

  Scans(
      ExecutionEnvironment environment,
      Predicate<Optimization> enabled,
      Scope scope,
      boolean parallel,
      @Nullable Profile profile) {
    this.profile = profile;
    this.environment = environment;
    this.enabled = enabled;
    this.scope = scope;
    this.parallel = parallel;
  }

  /** The lanes of a {@link Pushdown} or of a bare {@link TableScan}. */
  List<Operator> lanes(PhysicalPlan plan, PushedFilters above) {
    List<Fragment.Step> steps = new ArrayList<>();
    PushedFilters filters = above;
    PhysicalPlan node = plan;
    for (; !(node instanceof TableScan); node = node.inputs().get(0)) {
      if (!(node instanceof Pushdown)) {
        steps.add(0, stepOf(node));
      }
      filters = filters.toInput(node, 0);
    }
    TableScan scan = (TableScan) node;
    if (scan.index().array() != null) {
      return List.of(arraySearch(scan));
    }
    ScanSpec.Method method = method(scan, plan instanceof Pushdown, steps);
    ScanSpec spec = specOf(scan, method);

    if (!(plan instanceof Pushdown)) {
      return List.of(
          inOrder(
              scan,
              ranges ->
                  new RowScan(
                      spec, readMode(scan, false), ranges, environment.access(), scope.context())));
    }
    RangeSource ranges = rangesOf(scan);
    List<ColumnFilter> columnFilters = isLarge(scan) ? filters.forScan(scan.output()) : List.of();
    Fragment fragment = new Fragment(spec, steps);
    if (!enabled.test(Optimization.DIRECT_REQUESTS)) {
      return List.of(
          new SentFragment(fragment, ranges, columnFilters, environment.access(), scope)
              .toItself(environment.resources()));
    }
    int lanes = parallel ? environment.resources().workers().parallelism() : 1;
    return environment
        .coprocessor()
        .prepare(fragment, ranges, columnFilters, environment.access(), scope, lanes, meters(plan));
  }

  /** Those of the scan and of each step above it, or none. */
  private List<Meter> meters(PhysicalPlan pushdown) {
    if (profile == null) {
      return List.of();
    }
    List<Meter> meters = new ArrayList<>();
    for (PhysicalPlan node = pushdown; !node.inputs().isEmpty(); ) {
      node = node.inputs().get(0);
      meters.add(0, profile.of(node));
    }
    return meters;
  }

  /**
   * A scan that {@linkplain Locking#keepsOnlyMatches keeps only the locks of matching rows}, with
   * its filter.
   */
  Operator matchingRows(TableScan scan, List<Expression> conditions) {
    return inOrder(
        scan,
        ranges ->
            new MatchingRowScan(
                specOf(scan, method(scan, false, List.of())),
                readMode(scan, scan.index().isClustered()),
                ranges,
                conditions,
                environment.access(),
                scope));
  }

  private Operator arraySearch(TableScan scan) {
    return new ArrayIndexScan(
        specOf(scan, ScanSpec.Method.IN_ORDER),
        readMode(scan, false),
        Lists.map(
            scan.ranges().get(0).prefix().get(0).values(), search -> Evaluator.of(search, scope)),
        inPartitions(
            scan,
            new RangeBuilder(
                scan.index().withoutArray(),
                Lists.map(scan.ranges(), IndexRange::afterFirstPart),
                scope)),
        environment.access(),
        scope.context(),
        environment.resources().memory());
  }

  Operator loose(LooseScan loose) {
    TableScan scan = loose.scan();
    return new LooseIndexScan(
        specOf(scan, ScanSpec.Method.IN_ORDER),
        loose.parts(),
        loose.extremes(),
        rangesOf(scan),
        environment.access(),
        scope.context());
  }

  Operator search(TextSearch search) {
    TableScan scan = search.scan();
    ReadMode mode = readMode(scan, false);
    return new SearchOperator(
        search,
        mode,
        keys ->
            new RowScan(
                specOf(scan, method(scan, false, List.of())),
                mode,
                keys != null ? keys : rangesOf(scan),
                environment.access(),
                scope.context()),
        environment,
        scope);
  }

  private RangeSource rangesOf(TableScan scan) {
    return inPartitions(scan, new RangeBuilder(scan.index(), scan.ranges(), scope));
  }

  private RangeSource inPartitions(TableScan scan, RangeBuilder builder) {
    if (scan.partitions() == null) {
      return builder;
    }
    Supplier<List<Partition>> partitions = partitionsOf(scan.partitions());
    return ranges -> builder.fill(partitions.get(), ranges);
  }

  private Supplier<List<Partition>> partitionsOf(PartitionChoice choice) {
    return choice.narrowsAtRunTime()
        ? new PartitionPruner(choice, scope)::prune
        : choice::partitions;
  }

  /**
   * One reader of all the scan's ranges, or where its order would break between partitions, one for
   * each.
   */
  private Operator inOrder(TableScan scan, Function<RangeSource, Operator> reader) {
    if (scan.partitions() == null || scan.order() == TableScan.Order.ANY) {
      return reader.apply(rangesOf(scan));
    }
    RangeBuilder builder = new RangeBuilder(scan.index(), scan.ranges(), scope);
    return new PartitionMerge(
        scan,
        partitionsOf(scan.partitions()),
        partition -> reader.apply(ranges -> builder.fill(List.of(partition), ranges)));
  }

  private static ScanSpec specOf(TableScan scan, ScanSpec.Method method) {
    return new ScanSpec(scan.table(), scan.index(), scan.columns(), scan.output(), method);
  }

  private boolean isLarge(TableScan scan) {
    return scan.rows() >= environment.largeScanRows();
  }

  private ScanSpec.Method method(TableScan scan, boolean pushedDown, List<Fragment.Step> steps) {
    if (scan.order() == TableScan.Order.BACKWARD) {
      return ScanSpec.Method.BACKWARD;
    }
    if (pushedDown
        && !isLarge(scan)
        && scan.index().isClustered()
        && scan.ranges().get(0) == IndexRange.ALL
        && scan.partitions() == null
        && enabled.test(Optimization.QUIET_TABLES)) {
      return ScanSpec.Method.WHOLE;
    }
    boolean stopsEarly =
        Lists.anyMatch(
            steps, step -> step instanceof Fragment.FirstRowsStep first && first.keys().isEmpty());
    if (!pushedDown || scan.order() == TableScan.Order.FORWARD || !isLarge(scan) || stopsEarly) {
      return ScanSpec.Method.IN_ORDER;
    }
    return scan.index().isClustered() && enabled.test(Optimization.COLUMN_COPY)
        ? ScanSpec.Method.BY_COLUMNS
        : ScanSpec.Method.BY_REGION;
  }

  private static Fragment.Step stepOf(PhysicalPlan node) {
    if (node instanceof Calc calc) {
      return new Fragment.CalcStep(calc.conditions(), calc.projections(), calc.output());
    } else if (node instanceof HashAgg aggregate) {
      return new Fragment.AggregateStep(
          aggregate.groupByItems(), aggregate.aggFuncs(), aggregate.output());
    } else if (node instanceof TopN top) {
      return new Fragment.FirstRowsStep(top.keys(), top.offset(), top.count());
    }
    Limit limit = (Limit) node;
    return new Fragment.FirstRowsStep(List.of(), limit.offset(), limit.count());
  }

  private static ReadMode readMode(TableScan scan, boolean mayPeek) {
    Locking locking = scan.locking();
    LockMode lock =
        switch (locking.mode()) {
          case NONE -> LockMode.NONE;
          case SHARED -> LockMode.SHARED;
          case EXCLUSIVE -> LockMode.EXCLUSIVE;
        };
    WaitPolicy wait =
        switch (locking.onConflict()) {
          case WAIT -> WaitPolicy.WAIT;
          case WAIT_IF_MATCHING -> mayPeek ? WaitPolicy.PEEK : WaitPolicy.WAIT;
          case NOWAIT -> WaitPolicy.NOWAIT;
          case SKIP_LOCKED -> WaitPolicy.SKIP_LOCKED;
        };
    return ReadMode.locking(lock, wait);
  }
}
