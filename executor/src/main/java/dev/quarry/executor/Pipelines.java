package dev.quarry.executor;

import static java.util.Objects.requireNonNull;

import dev.quarry.executor.write.DeleteOperator;
import dev.quarry.executor.write.InsertOperator;
import dev.quarry.executor.write.JoinUpdateOperator;
import dev.quarry.executor.write.LoadFileOperator;
import dev.quarry.executor.write.RowQueryRunner;
import dev.quarry.executor.write.UpdateOperator;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.CalcOperator;
import dev.quarry.operators.ConcatOperator;
import dev.quarry.operators.GateOperator;
import dev.quarry.operators.LetOperator;
import dev.quarry.operators.LimitOperator;
import dev.quarry.operators.Operator;
import dev.quarry.operators.RecursionOperator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowByRowOperator;
import dev.quarry.operators.RowLimit;
import dev.quarry.operators.SeriesOperator;
import dev.quarry.operators.SharedRows;
import dev.quarry.operators.SingleRowOperator;
import dev.quarry.operators.UnnestOperator;
import dev.quarry.operators.ValuesOperator;
import dev.quarry.operators.WorkRows;
import dev.quarry.operators.WorkTable;
import dev.quarry.operators.aggregate.Aggregation;
import dev.quarry.operators.aggregate.HashAggOperator;
import dev.quarry.operators.aggregate.ParallelStreamAgg;
import dev.quarry.operators.aggregate.StreamAggOperator;
import dev.quarry.operators.aggregate.Stretches;
import dev.quarry.operators.exchange.GatherOperator;
import dev.quarry.operators.exchange.Repartition;
import dev.quarry.operators.join.Inequality;
import dev.quarry.operators.join.JoinSpec;
import dev.quarry.operators.join.Joins;
import dev.quarry.operators.join.OuterRow;
import dev.quarry.operators.join.RuntimeFilter;
import dev.quarry.operators.sort.SortOperator;
import dev.quarry.operators.window.WindowOperator;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.Let;
import dev.quarry.planner.physical.Limit;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.LooseScan;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Recursion;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.SingleRow;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.StreamAgg;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.TextSearch;
import dev.quarry.planner.physical.TopN;
import dev.quarry.planner.physical.UnionAll;
import dev.quarry.planner.physical.Unnest;
import dev.quarry.planner.physical.Update;
import dev.quarry.planner.physical.Values;
import dev.quarry.planner.physical.Window;
import dev.quarry.planner.physical.WorkTableScan;
import dev.quarry.types.Lists;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.MemoryBudget;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a physical plan into operators. Each node becomes a list of lanes: a scan decides how many,
 * streaming operators keep them, and those that need all rows in one place gather them first.
 */
public final class Pipelines {
  private final ExecutionEnvironment environment;
  private final Predicate<Optimization> enabled;
  private final Scope scope;
  private final @Nullable Profile profile;
  private final boolean parallel;
  private final Map<Integer, WorkRows> workTables = new HashMap<>();

  private Pipelines(
      ExecutionEnvironment environment,
      Predicate<Optimization> enabled,
      Scope scope,
      boolean parallel,
      @Nullable Profile profile) {
    this.environment = environment;
    this.enabled = enabled;
    this.scope = scope;
    this.parallel = parallel;
    this.profile = profile;
  }

  /**
   * The root of an operator tree that can run the plan any number of times, measured if there is a
   * profile.
   */
  public static Operator build(
      PhysicalPlan plan,
      ExecutionEnvironment environment,
      Predicate<Optimization> enabled,
      @Nullable Profile profile) {
    boolean parallel = enabled.test(Optimization.PARALLELISM) && !Plans.needsOneThread(plan);
    return new Pipelines(environment, enabled, Scope.of(environment.context()), parallel, profile)
        .root(plan);
  }

  private Operator root(PhysicalPlan plan) {
    // Reading out a whole table is bound by the client. It stays in key order and builds no copy.
    return Plans.isDump(plan)
        ? new Pipelines(
                environment, enabled.and(o -> o != Optimization.COLUMN_COPY), scope, false, profile)
            .single(plan)
        : single(plan);
  }

  private Operator single(PhysicalPlan plan) {
    return single(plan, PushedFilters.NONE);
  }

  private Operator single(PhysicalPlan plan, PushedFilters filters) {
    return gather(lanes(plan, filters), plan);
  }

  private Operator gather(List<Operator> lanes, PhysicalPlan plan) {
    return lanes.size() == 1
        ? lanes.get(0)
        : GatherOperator.of(lanes, scopeOver(plan), environment.resources());
  }

  private Resources resourcesOf(PhysicalPlan node) {
    return profile == null ? environment.resources() : profile.of(node).resources();
  }

  private Operator watched(PhysicalPlan node, Operator lane) {
    return profile == null ? lane : profile.of(node).watch(lane);
  }

  private List<Operator> watched(PhysicalPlan node, List<Operator> lanes) {
    return profile == null ? lanes : each(lanes, profile.of(node)::watch);
  }

  private Scope scopeOver(PhysicalPlan input) {
    return scope.withInput(input.output());
  }

  private static List<Operator> each(List<Operator> lanes, UnaryOperator<Operator> above) {
    return lanes.stream().map(above).toList();
  }

  private List<Operator> lanes(PhysicalPlan plan, PushedFilters filters) {
    return watched(plan, operators(plan, filters));
  }

  /** For a reader that takes rows in any order, so that a union's inputs can share the lanes. */
  private List<Operator> unorderedLanes(PhysicalPlan plan, PushedFilters filters) {
    if (parallel && plan instanceof Calc calc && calc.input() instanceof UnionAll) {
      return watched(plan, calc(calc, filters, this::unorderedLanes));
    } else if (parallel && plan instanceof UnionAll union) {
      return watched(
          plan,
          ConcatOperator.ofLanes(
              IntStream.range(0, union.inputs().size())
                  .mapToObj(i -> unorderedLanes(union.inputs().get(i), filters.toInput(union, i)))
                  .toList()));
    }
    return lanes(plan, filters);
  }

  private List<Operator> operators(PhysicalPlan plan, PushedFilters filters) {
    if (plan instanceof Pushdown || plan instanceof TableScan) {
      return new Scans(environment, enabled, scope, parallel, profile).lanes(plan, filters);
    } else if (plan instanceof Calc calc
        && !calc.conditions().isEmpty()
        && calc.input() instanceof TableScan scan
        && scan.locking().keepsOnlyMatches()
        && scan.index().isOrdinary()) {
      Operator rows =
          watched(
              scan,
              new Scans(environment, enabled, scope, parallel, profile)
                  .matchingRows(scan, calc.conditions()));
      return List.of(new CalcOperator(rows, List.of(), calc.projections(), scopeOver(scan)));
    } else if (plan instanceof Calc calc) {
      return calc(calc, filters, this::lanes);
    } else if (plan instanceof HashAgg aggregate) {
      return hashAggregate(aggregate, filters.toInput(aggregate, 0));
    } else if (plan instanceof StreamAgg aggregate && aggregate.parallel()) {
      return parallelStreamAggregate(aggregate, filters.toInput(aggregate, 0));
    } else if (plan instanceof HashJoin join) {
      return hashJoin(join, null, filters, resourcesOf(join));
    } else if (plan instanceof Window window) {
      return window(window);
    } else if (plan instanceof WorkTableScan scan) {
      boolean large = parallel && scan.rows() >= environment.largeScanRows();
      return requireNonNull(workTables.get(scan.id()))
          .newScans(large ? environment.resources().workers().parallelism() : 1);
    } else if (plan instanceof Apply apply) {
      return apply(apply, filters);
    }
    return List.of(oneLane(plan, filters));
  }

  private Operator oneLane(PhysicalPlan plan, PushedFilters filters) {
    Resources resources = resourcesOf(plan);
    MemoryBudget memory = resources.memory();
    if (plan instanceof StreamAgg aggregate) {
      Aggregation all =
          new Aggregation(AggregateMode.COMPLETE, aggregate.groupByItems(), aggregate.aggFuncs());
      return new StreamAggOperator(
          single(aggregate.input(), filters.toInput(plan, 0)),
          all,
          scopeOver(aggregate.input()),
          memory);
    } else if (plan instanceof Sort sort) {
      return SortOperator.of(
          lanes(sort.input(), filters.toInput(plan, 0)), sort.keys(), scopeOver(sort), resources);
    } else if (plan instanceof TopN top) {
      return topN(top);
    } else if (plan instanceof Limit limit) {
      return new LimitOperator(
          single(limit.input()),
          new RowLimit(limit.offset(), limit.count(), true),
          scopeOver(limit));
    } else if (plan instanceof SingleRow row) {
      return new SingleRowOperator(single(row.input()), Scope.typesOf(row.output()), memory);
    } else if (plan instanceof UnionAll union) {
      return new ConcatOperator(
          IntStream.range(0, union.inputs().size())
              .mapToObj(i -> single(union.inputs().get(i), filters.toInput(union, i)))
              .toList());

    } else if (plan instanceof Unnest unnest) {
      return unnest.array().type().kind().isInteger()
          ? new SeriesOperator(unnest.array(), scope)
          : new UnnestOperator(unnest.array(), scope);
    } else if (plan instanceof Recursion recursion) {
      return recursion(recursion);
    } else if (plan instanceof Let let) {
      SharedRows table = new SharedRows(scopeOver(let.definition()), resources);
      workTables.put(let.id(), table);
      return new LetOperator(single(let.definition()), table, single(let.body()));

    } else if (plan instanceof Values values) {
      List<SqlType> types = Scope.typesOf(values.output());
      Operator rows = new ValuesOperator(values.tuples(), types, scope);
      // A stored function sees the rows that were written before its own.
      return values.tuples().size() > 1 && Plans.runsStatements(values)
          ? new RowByRowOperator(rows, types)
          : rows;
    } else if (plan instanceof TextSearch search) {
      return new Scans(environment, enabled, scope, parallel, profile).search(search);
    } else if (plan instanceof LooseScan loose) {
      return watched(
          loose.scan(), new Scans(environment, enabled, scope, parallel, profile).loose(loose));
    } else if (plan instanceof SystemScan scan) {
      return new SystemScanOperator(scan, environment.systemRows(), scope);
    } else if (plan instanceof FileRead read) {
      return new FileReadOperator(
          read,
          new StatementCrew(resources, scope.context(), enabled.test(Optimization.PARALLELISM)));
    } else if (plan instanceof LoadFile file) {
      return new LoadFileOperator(file, environment.files(), scope.context());
    } else if (plan instanceof Insert insert) {
      return new InsertOperator(insert, root(insert.input()), this::runner, environment.writes());
    } else if (plan instanceof Update update) {
      return update.joined()
          ? new JoinUpdateOperator(
              update, single(update.input()), this::runner, environment.writes(), memory)
          : new UpdateOperator(update, single(update.input()), this::runner, environment.writes());
    }
    Delete delete = (Delete) plan;
    return new DeleteOperator(delete, single(delete.input()), environment.writes());
  }

  private RowQueryRunner runner(RowQuery query) {
    return new RowQueryRunner(
        query, Plans.columnsRead(query.plan()), scope, inner -> nested(inner).single(query.plan()));
  }

  private List<Operator> calc(
      Calc node,
      PushedFilters filters,
      BiFunction<PhysicalPlan, PushedFilters, List<Operator>> lanes) {
    Scope over = scopeOver(node.input());
    boolean rowByRow =
        Stream.concat(node.conditions().stream(), node.projections().stream())
            .anyMatch(each -> each.callsFunctionWith(ScalarFunction.Trait.ROW_BY_ROW));
    List<Operator> inputs =
        lanes.apply(node.input(), rowByRow ? PushedFilters.NONE : filters.toInput(node, 0));
    Predicate<Expression> isGate = condition -> !rowByRow && isGate(condition, node.input());
    List<Expression> gates = Lists.filter(node.conditions(), isGate);
    List<Expression> conditions = Lists.filter(node.conditions(), isGate.negate());
    return each(
        gates.isEmpty() ? inputs : each(inputs, input -> new GateOperator(input, gates, scope)),
        input ->
            new CalcOperator(
                rowByRow ? new RowByRowOperator(input, over.inputTypes()) : input,
                conditions,
                node.projections(),
                over));
  }

  /** Whether a condition in a subquery is decided by the outer row alone. */
  private static boolean isGate(Expression condition, PhysicalPlan input) {
    return condition.readsColumn()
        && !condition.readsAnyOf(input.output())
        && condition.isDeterministic()
        && !condition.mayFail();
  }

  /** A window over many lanes is sorted and computed a share of its partitions at a time. */
  private List<Operator> window(Window node) {
    Scope over = scopeOver(node.input());
    Resources resources = resourcesOf(node);
    List<Expression> partition = node.window().partition();
    if (!(node.input() instanceof Sort sort)
        || partition.isEmpty()
        || !sort.keys().equals(node.window().sortKeys())
        || !parallel) {
      return List.of(new WindowOperator(single(node.input()), node.window(), over, resources));
    }
    Resources forSort = resourcesOf(sort);
    UnaryOperator<Operator> sortAndCompute =
        rows ->
            new WindowOperator(
                watched(sort, new SortOperator(rows, sort.keys(), RowLimit.NONE, over, forSort)),
                node.window(),
                over,
                resources);
    List<Operator> inputs = lanes(sort.input(), PushedFilters.NONE);
    return inputs.size() == 1
        ? each(inputs, sortAndCompute)
        : Repartition.of(inputs, partition, sortAndCompute, over, resources);
  }

  private Operator recursion(Recursion node) {
    MemoryBudget memory = resourcesOf(node).memory();
    WorkTable table = new WorkTable(Scope.typesOf(node.output()), memory);
    workTables.put(node.id(), table);
    return new RecursionOperator(
        single(node.anchor()),
        single(node.step()),
        table,
        node.distinct(),
        node.maxRounds(),
        scopeOver(node),
        memory);
  }

  private List<Operator> hashAggregate(HashAgg node, PushedFilters filters) {
    Aggregation aggregation = new Aggregation(node.mode(), node.groupByItems(), node.aggFuncs());
    List<Operator> inputs =
        node.mode() == AggregateMode.PARTIAL
            ? unorderedLanes(node.input(), filters)
            : lanes(node.input(), filters);
    return HashAggOperator.of(inputs, aggregation, scopeOver(node.input()), resourcesOf(node));
  }

  private List<Operator> parallelStreamAggregate(StreamAgg node, PushedFilters filters) {
    Aggregation aggregation =
        new Aggregation(AggregateMode.COMPLETE, node.groupByItems(), node.aggFuncs());
    Scope over = scopeOver(node.input());
    List<Operator> inputs = operators(node.input(), filters);
    // A fragment that is sent as a request does not tell where its rows lie.
    return Lists.allMatch(inputs, Stretches.class::isInstance)
        ? ParallelStreamAgg.of(
            Lists.map(inputs, input -> ((Stretches) input).through(watched(node.input(), input))),
            aggregation,
            over,
            resourcesOf(node))
        : HashAggOperator.of(watched(node.input(), inputs), aggregation, over, resourcesOf(node));
  }

  private Operator topN(TopN node) {
    RowLimit limit = new RowLimit(node.offset(), node.count(), true);
    List<Operator> inputs = lanes(node.input(), PushedFilters.NONE);
    if (inputs.size() > 1
        && !(node.input() instanceof Pushdown pushdown && pushdown.fragment() instanceof TopN)) {
      RowLimit share = new RowLimit(node.offset(), node.count(), false);
      inputs =
          each(
              inputs,
              input ->
                  new SortOperator(input, node.keys(), share, scopeOver(node), resourcesOf(node)));
    }
    Operator sorted =
        new SortOperator(
            gather(inputs, node), node.keys(), limit, scopeOver(node), resourcesOf(node));
    return new LimitOperator(sorted, limit, scopeOver(node));
  }

  private List<Operator> hashJoin(
      HashJoin join, @Nullable Expression test, PushedFilters above, Resources resources) {
    boolean searches =
        join.leftKeys().isEmpty()
            && enabled.test(Optimization.RANGE_JOIN)
            && join.left().rows() * join.right().rows() >= environment.largeScanRows();
    List<Inequality> inequalities = searches ? Inequalities.of(join) : List.of();
    // A search can stop at a left row's first match only if that row is the one that probes.
    boolean buildLeft = join.buildLeft() && (inequalities.isEmpty() || join.type().outputsRight());
    PushedFilters toLeft = above.toInput(join, 0);
    PushedFilters toRight = above.toInput(join, 1);
    Map<Integer, RuntimeFilter> own = new HashMap<>();
    boolean dropsUnmatchedProbeRows =
        buildLeft || join.type() == JoinType.INNER || join.type() == JoinType.SEMI;
    List<Expression> probeKeys = buildLeft ? join.rightKeys() : join.leftKeys();
    for (int key = 0;
        key < probeKeys.size()
            && dropsUnmatchedProbeRows
            && enabled.test(Optimization.RUNTIME_FILTERS);
        key++) {
      if (probeKeys.get(key) instanceof ColumnRef column
          && column.type().representation() == Representation.LONG) {
        RuntimeFilter filter = new RuntimeFilter();
        own.put(key, filter);
        if (buildLeft) {
          toRight = toRight.and(column, filter);
        } else {
          toLeft = toLeft.and(column, filter);
        }
      }
    }
    Joins.Side left = new Joins.Side(unorderedLanes(join.left(), toLeft), join.leftKeys());
    Joins.Side right = new Joins.Side(unorderedLanes(join.right(), toRight), join.rightKeys());
    own.values().removeIf(filter -> !filter.hasReader());
    JoinSpec spec =
        new JoinSpec(
            join.type(),
            join.left().output(),
            join.right().output(),
            join.conditions(),
            inequalities,
            test,
            scope);
    return Joins.hash(spec, left, right, buildLeft, join.nullAware(), own, resources);
  }

  private List<Operator> apply(Apply node, PushedFilters filters) {
    List<ColumnRef> left = node.left().output();
    Set<ColumnRef> read = Plans.columnsRead(node.right());
    if (Collections.disjoint(left, read) && !Plans.isOrdered(node.left())) {
      HashJoin once =
          new HashJoin(
              node.left(),
              node.right(),
              node.type(),
              List.of(),
              List.of(),
              List.of(),
              false,
              false,
              node.output(),
              node.rows());
      return hashJoin(once, node.test(), filters, resourcesOf(node));
    }
    JoinSpec spec =
        new JoinSpec(
            node.type(), left, node.right().output(), List.of(), List.of(), node.test(), scope);
    return each(
        lanes(node.left(), filters.toInput(node, 0)),
        input -> {
          OuterRow row = new OuterRow(left, read);
          Operator right = nested(row.addTo(scope)).single(node.right());
          return Joins.apply(spec, input, right, row, resourcesOf(node).memory());
        });
  }

  /** For a plan that is run again for each outer row. */
  private Pipelines nested(Scope withOuterRow) {
    Pipelines inner = new Pipelines(environment, enabled, withOuterRow, false, profile);
    inner.workTables.putAll(workTables);
    return inner;
  }
}
