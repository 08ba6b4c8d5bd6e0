package dev.quarry.planner.choose;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SortKey;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.join.JoinOrder;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalLet;
import dev.quarry.planner.logical.LogicalLimit;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalRecursion;
import dev.quarry.planner.logical.LogicalSingleRow;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalUnnest;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.LogicalWorkTable;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Let;
import dev.quarry.planner.physical.Limit;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Recursion;
import dev.quarry.planner.physical.SingleRow;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.TopN;
import dev.quarry.planner.physical.UnionAll;
import dev.quarry.planner.physical.Unnest;
import dev.quarry.planner.physical.Values;
import dev.quarry.planner.physical.Window;
import dev.quarry.planner.physical.WorkTableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Turns a logical plan into a physical one, from the leaves up. Each step is told which columns are
 * needed above it, and may give more.
 */
public final class PhysicalPlanner {
  private static final double ALL_ROWS = Double.POSITIVE_INFINITY;

  final PlanningContext context;
  final Estimator estimator;
  final ScanPlanner scans;
  private final JoinPlanner joins;
  private final AggregatePlanner aggregates;

  private PhysicalPlanner(ColumnIds ids, PlanningContext context) {
    this.context = context;
    estimator = new Estimator(context);
    scans = new ScanPlanner(context, estimator, ids);
    joins = new JoinPlanner(this);
    aggregates = new AggregatePlanner(this, ids);
  }

  /** The cheapest plan found that gives exactly the {@code output} columns. */
  public static Candidate choose(
      LogicalPlan plan, List<ColumnRef> output, ColumnIds ids, PlanningContext context) {
    PhysicalPlanner planner = new PhysicalPlanner(ids, context);
    planner.estimator.noteDefinitions(plan);
    LogicalPlan ordered =
        context.isEnabled(Optimization.JOIN_REORDERING)
            ? JoinOrder.reorder(plan, planner.estimator, planner.joins)
            : plan;
    return planner.planExactly(ordered, output);
  }

  private Candidate planExactly(LogicalPlan node, List<ColumnRef> output) {
    Candidate candidate = plan(node, Set.copyOf(output));
    return candidate.then(Calcs.select(candidate.plan(), output), 0);
  }

  Candidate plan(LogicalPlan node, Set<ColumnRef> needed) {
    if (ScanPlanner.isTableRead(node)) {
      return scans.unordered(node, needed);
    }
    if (node instanceof LogicalValues values) {
      return new Candidate(
          new Values(values.tuples(), values.output()), values.tuples().size() * Costs.NEXT_ROW);
    }
    if (node instanceof LogicalFile file) {
      return new Candidate(file.file(), file.file().rows() * Costs.NEXT_ROW);
    }
    if (node instanceof LogicalJoin join) {
      return joins.join(join, needed);
    }
    if (node instanceof LogicalApply apply) {
      return joins.apply(apply, needed);
    }
    if (node instanceof LogicalAggregate aggregate) {
      return aggregates.plan(aggregate);
    }
    if (node instanceof LogicalSort sort) {
      Candidate input = sortInput(sort, needed);
      return input
          .then(new Sort(input.plan(), sort.keys()), Costs.sort(input.rows(), ALL_ROWS))
          .orCheaper(scans.ordered(sort.input(), needed, sort.keys(), ALL_ROWS));
    }
    if (node instanceof LogicalLimit limit) {
      return limit(limit, needed);
    }
    if (node instanceof LogicalWindow window) {
      return window(window, needed);
    }
    if (node instanceof LogicalRecursion recursion) {
      return recursion(recursion);
    }
    if (node instanceof LogicalLet let) {
      Candidate definition = planExactly(let.definition(), let.columns());
      Candidate body = plan(let.body(), needed);
      return body.then(new Let(body.plan(), definition.plan(), let.id()), definition.cost());
    }
    if (node instanceof LogicalUnnest unnest) {
      return new Candidate(
          new Unnest(unnest.array(), unnest.output(), estimator.rows(unnest)),
          Costs.SMALL_STATEMENT + 1);
    }
    if (node instanceof LogicalWorkTable table) {
      return new Candidate(new WorkTableScan(table.id(), table.output(), estimator.rows(table)), 0);
    }
    if (node instanceof LogicalUnion union) {
      return union(union);
    }
    Candidate input = plan(node.inputs().get(0), Plans.neededBelow(node, needed));
    return node instanceof LogicalSingleRow
        ? input.then(new SingleRow(Calcs.narrow(input.plan(), needed)), 0)
        : scans.calc(node, input, needed);
  }

  private Candidate sortInput(LogicalSort sort, Set<ColumnRef> needed) {
    Set<ColumnRef> below = Plans.neededBelow(sort, needed);
    Candidate input = plan(sort.input(), below);
    return input.then(Calcs.narrow(input.plan(), below), 0);
  }

  private Candidate limit(LogicalLimit limit, Set<ColumnRef> needed) {
    double wanted = Estimator.rowCount(limit.offset()) + Estimator.rowCount(limit.count());
    double rows = estimator.rows(limit);
    UnaryOperator<PhysicalPlan> cut =
        input -> new Limit(input, limit.offset(), limit.count(), rows);
    Candidate general;
    Candidate byIndex;
    if (limit.input() instanceof LogicalSort sort && context.isEnabled(Optimization.TOP_N)) {
      Candidate input = sortInput(sort, needed);
      UnaryOperator<PhysicalPlan> top =
          below -> new TopN(below, sort.keys(), limit.offset(), limit.count(), rows);
      general =
          input.then(
              inBothPlaces(top, input.plan(), sort.reads()), Costs.sort(input.rows(), wanted));
      byIndex = scans.ordered(sort.input(), needed, sort.keys(), wanted);
    } else {
      Candidate input = plan(limit.input(), needed);
      general = input.then(inBothPlaces(cut, input.plan(), List.of()), 0);
      byIndex = scans.ordered(limit.input(), needed, List.of(), wanted);
    }
    return byIndex == null
        ? general
        : byIndex.then(cut.apply(byIndex.plan()), 0).orCheaper(general);
  }

  /** Puts a top-N or a limit on a plan, and also on each share of it in the coprocessor. */
  private static PhysicalPlan inBothPlaces(
      UnaryOperator<PhysicalPlan> operator, PhysicalPlan input, List<? extends Expression> reads) {
    return operator.apply(
        input instanceof Pushdown pushdown && Calcs.canPush(input, reads)
            ? new Pushdown(operator.apply(pushdown.fragment()))
            : input);
  }

  private Candidate window(LogicalWindow node, Set<ColumnRef> needed) {
    List<SortKey> keys = node.window().sortKeys();
    Set<ColumnRef> below = Plans.neededBelow(node, needed);
    Candidate sorted =
        plan(keys.isEmpty() ? node.input() : new LogicalSort(node.input(), keys), below);
    PhysicalPlan input = Calcs.narrow(sorted.plan(), below);
    return sorted.then(
        new Window(input, node.window(), Plans.concat(input.output(), node.results())),
        input.rows() * Costs.HASH_AGGREGATE_ROW);
  }

  /** Nothing tells how long a recursion will go on, so it never counts as small. */
  private Candidate recursion(LogicalRecursion node) {
    Candidate anchor = planExactly(node.inputs().get(0), node.sources().get(0));
    Candidate step = planExactly(node.inputs().get(1), node.sources().get(1));
    return anchor.then(
        new Recursion(
            anchor.plan(),
            step.plan(),
            node.id(),
            node.distinct(),
            node.maxRounds(),
            node.output(),
            estimator.rows(node)),
        step.cost() + Costs.SMALL_STATEMENT + 1);
  }

  private Candidate union(LogicalUnion union) {
    List<PhysicalPlan> inputs = new ArrayList<>();
    double cost = 0;
    for (int i = 0; i < union.inputs().size(); i++) {
      Candidate input = planExactly(union.inputs().get(i), union.sources().get(i));
      inputs.add(input.plan());
      cost += input.cost();
    }
    return new Candidate(new UnionAll(inputs, union.output(), estimator.rows(union)), cost);
  }
}
