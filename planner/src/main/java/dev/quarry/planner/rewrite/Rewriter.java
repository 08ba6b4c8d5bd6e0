package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs the rules that are switched on. */
public final class Rewriter {
  private final PlanningContext context;
  private LogicalPlan plan;

  private Rewriter(LogicalPlan plan, PlanningContext context) {
    this.plan = plan;
    this.context = context;
  }

  /** Rewrites a plan of which only the {@code needed} columns are read. */
  public static LogicalPlan rewrite(
      LogicalPlan plan, Set<ColumnRef> needed, ColumnIds ids, PlanningContext context) {
    Rewriter rules = new Rewriter(plan, context);
    UnaryOperator<LogicalPlan> prune = whole -> ColumnPruning.apply(whole, needed);
    rules.onEachNode(Optimization.CONSTANT_FOLDING, ConstantFolding::apply);
    rules.onEachNode(Optimization.OR_FACTORING, OrFactoring::apply);
    boolean joins =
        Plans.holds(plan, node -> node instanceof LogicalJoin || node instanceof LogicalApply);
    if (joins) {
      // Early as well, so that the select list of an EXISTS does not hinder decorrelation.
      rules.onWholePlan(Optimization.COLUMN_PRUNING, prune);
      rules.onEachNode(Optimization.DECORRELATION, new Decorrelation(ids)::apply);
    }
    if (joins
        && Plans.holds(
            rules.plan,
            node -> node instanceof LogicalJoin join && join.type() == JoinType.LEFT_OUTER)) {
      rules.onWholePlan(Optimization.OUTER_JOIN_SIMPLIFICATION, OuterJoinSimplification::apply);
    }
    rules.onWholePlan(Optimization.PREDICATE_PUSHDOWN, new PredicatePushdown(context)::apply);
    rules.onEachNode(Optimization.INDEXED_EXPRESSIONS, new IndexedExpressions(ids, context)::apply);
    boolean groups = Plans.holds(rules.plan, node -> node instanceof LogicalAggregate);
    if (groups) {

      rules.onEachNode(
          Optimization.DISTINCT_AGGREGATE_SPLITTING, new DistinctSplitting(ids)::apply);
      rules.onEachNode(Optimization.GROUP_KEY_REDUCTION, GroupKeyReduction::apply);
    }
    rules.onEachNode(Optimization.PROJECTION_MERGING, ProjectionMerging::apply);
    rules.onWholePlan(Optimization.COLUMN_PRUNING, prune);
    if (groups) {
      rules.onEachNode(Optimization.MIN_MAX_BY_INDEX, MinMaxByIndex::apply);
    }
    return rules.plan;
  }

  private void onEachNode(Optimization name, UnaryOperator<LogicalPlan> rule) {
    onWholePlan(name, whole -> whole.rewrite(rule));
  }

  private void onWholePlan(Optimization name, UnaryOperator<LogicalPlan> rule) {
    if (context.isEnabled(name)) {
      plan = rule.apply(plan);
    }
  }
}
