package dev.quarry.planner.choose;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.join.LookupCosts;
import dev.quarry.planner.logical.EquiKey;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.rewrite.PredicatePushdown;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses between hash, nested-loop and index joins, and plans the Applies that are left. */
final class JoinPlanner implements LookupCosts {
  private final PhysicalPlanner planner;
  private final PlanningContext context;

  JoinPlanner(PhysicalPlanner planner) {
    this.planner = planner;
    this.context = planner.context;
  }

  Candidate join(LogicalJoin join, Set<ColumnRef> needed) {
    Set<ColumnRef> below = Plans.neededBelow(join, needed);
    Candidate left = planner.plan(join.left(), below);
    Candidate right = planner.plan(join.right(), below);
    Candidate best = hashJoin(join, left, right, below);
    best = orIndexJoin(best, join, join.type(), left, join.right(), needed);
    if (join.type() == JoinType.INNER) {
      best = orIndexJoin(best, join, JoinType.INNER, right, join.left(), needed);
    } else if (join.type() == JoinType.SEMI) {
      Candidate values = distinctKeys(join, right);
      if (values != null) {
        best = orIndexJoin(best, join, JoinType.INNER, values, join.left(), needed);
      }
    }
    return best.then(best.plan(), best.rows() * Costs.JOINED_ROW);
  }

  private Candidate hashJoin(
      LogicalJoin join, Candidate left, Candidate right, Set<ColumnRef> below) {
    List<EquiKey> keys = new ArrayList<>();
    List<Expression> residual = new ArrayList<>();
    for (Expression condition : join.conditions()) {
      EquiKey key = hashKey(condition, left, right);
      if (key == null) {
        residual.add(condition);
      } else {
        keys.add(key);
      }
    }
    boolean nullAware = false;
    if (join.type() == JoinType.ANTI && keys.isEmpty() && residual.size() == 1) {
      EquiKey notIn = hashKey(Expressions.withinTrueOrUnknown(residual.get(0)), left, right);
      if (notIn != null) {
        nullAware = true;
        keys.add(notIn);
        residual.clear();
      }
    }
    boolean buildLeft = !nullAware && left.rows() < right.rows();
    PhysicalPlan leftPlan = buildLeft ? Calcs.narrow(left.plan(), below) : left.plan();
    PhysicalPlan rightPlan = buildLeft ? right.plan() : Calcs.narrow(right.plan(), below);
    return new Candidate(
        new HashJoin(
            leftPlan,
            rightPlan,
            join.type(),
            Lists.map(keys, EquiKey::left),
            Lists.map(keys, EquiKey::right),
            residual,
            buildLeft,
            nullAware,
            Plans.joinOutput(join.type(), leftPlan.output(), rightPlan.output(), join.mark()),
            planner.estimator.rows(join)),
        left.cost() + right.cost() + Costs.join(left.rows(), right.rows(), !keys.isEmpty()));
  }

  private @Nullable EquiKey hashKey(
      @Nullable Expression condition, Candidate left, Candidate right) {
    return condition == null || !context.isEnabled(Optimization.HASH_JOIN)
        ? null
        : EquiKey.of(
            condition, Set.copyOf(left.plan().output()), Set.copyOf(right.plan().output()));
  }

  /**
   * The different key values of a semi join's right side, or null if it has other conditions. Each
   * left row matches at most one of them, so they can drive lookups of the left side.
   */
  private static @Nullable Candidate distinctKeys(LogicalJoin join, Candidate right) {
    Set<ColumnRef> keys = new LinkedHashSet<>();
    for (Expression condition : join.conditions()) {
      EquiKey key =
          EquiKey.of(condition, Plans.outputSet(join.left()), Plans.outputSet(join.right()));
      if (key == null || !(key.right() instanceof ColumnRef column)) {
        return null;
      }
      keys.add(column);
    }
    if (keys.isEmpty()) {
      return null;
    }
    return right.then(
        new HashAgg(
            right.plan(),
            AggregateMode.COMPLETE,
            List.copyOf(keys),
            List.of(),
            List.copyOf(keys),
            right.rows()),
        right.rows() * Costs.HASH_AGGREGATE_ROW);
  }

  private Candidate orIndexJoin(
      Candidate best,
      LogicalJoin join,
      JoinType type,
      Candidate outer,
      LogicalPlan inner,
      Set<ColumnRef> needed) {
    if (outer.cost() + outer.rows() * Costs.POINT_READ >= best.cost()) {
      return best;
    }
    Candidate lookup = lookup(inner, join.conditions(), type.outputsRight() ? needed : Set.of());
    if (lookup == null) {
      return best;
    }
    List<ColumnRef> output =
        Plans.joinOutput(type, outer.plan().output(), lookup.plan().output(), join.mark());
    PhysicalPlan apply =
        new Apply(
            outer.plan(), lookup.plan(), type, null, true, output, planner.estimator.rows(join));
    return best.orCheaper(outer.then(apply, outer.rows() * lookup.cost()));
  }

  /** A plan that finds one outer row's matches through an index, or null. */
  private @Nullable Candidate lookup(
      LogicalPlan inner, List<Expression> conditions, Set<ColumnRef> needed) {
    if (!canLookUp(inner) || conditions.isEmpty()) {
      return null;
    }
    Candidate lookup = planner.plan(new PredicatePushdown(context).push(inner, conditions), needed);
    PhysicalPlan leaf = lookup.plan();
    while (!leaf.inputs().isEmpty()) {
      leaf = leaf.inputs().get(0);
    }
    if (leaf instanceof SystemScan scan) {
      return scan.keyLookups().anyMatch(key -> !Expressions.columnsOf(key.values()).isEmpty())
          ? lookup
          : null;
    }
    return leaf instanceof TableScan scan
            && Lists.allMatch(scan.ranges(), ScanPlanner::readsOuterRow)
        ? lookup
        : null;
  }

  /** Only plans without joins are tried, since trying means planning them again. */
  private boolean canLookUp(LogicalPlan inner) {
    LogicalPlan node = inner;
    while (node instanceof LogicalFilter
        || node instanceof LogicalProject
        || node instanceof LogicalAggregate) {
      node = node.inputs().get(0);
    }
    return node instanceof LogicalScan
        && context.isEnabled(Optimization.INDEX_JOIN)
        && Plans.isDeterministic(inner);
  }

  @Override
  public double scanCost(LogicalPlan input) {
    return canLookUp(input) ? planner.plan(input, Plans.outputSet(input)).cost() : 0;
  }

  @Override
  public double lookupCost(LogicalPlan input, List<Expression> conditions) {
    Candidate lookup = lookup(input, conditions, Plans.outputSet(input));
    return lookup == null ? Double.POSITIVE_INFINITY : lookup.cost();
  }

  Candidate apply(LogicalApply apply, Set<ColumnRef> needed) {
    Set<ColumnRef> below = Plans.neededBelow(apply, needed);
    Candidate left = planner.plan(apply.left(), below);
    Candidate right = planner.plan(apply.right(), below);
    PhysicalPlan rightPlan = Calcs.narrow(right.plan(), below);
    List<ColumnRef> output =
        Plans.joinOutput(apply.type(), left.plan().output(), rightPlan.output(), apply.mark());
    double rows = planner.estimator.rows(apply);
    boolean correlated = Plans.dependsOn(apply.right(), Plans.outputSet(apply.left()));
    EquiKey in =
        correlated || !context.isEnabled(Optimization.DECORRELATION)
            ? null
            : hashKey(apply.test(), left, right);
    if (in != null) {
      return left.then(
          new HashJoin(
              left.plan(),
              rightPlan,
              JoinType.MARK,
              List.of(in.left()),
              List.of(in.right()),
              List.of(),
              false,
              true,
              output,
              rows),
          right.cost() + Costs.join(left.rows(), right.rows(), true));
    }
    return left.then(
        new Apply(left.plan(), rightPlan, apply.type(), apply.test(), false, output, rows),
        right.cost() * (correlated ? left.rows() : 1));
  }
}
