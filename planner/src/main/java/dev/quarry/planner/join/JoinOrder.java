package dev.quarry.planner.join;

import dev.quarry.expression.JoinType;
import dev.quarry.planner.cost.Costs;
import dev.quarry.planner.cost.Estimator;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest tree, bushy or not, for each group of joins: by dynamic programming over the
 * connected sets of inputs, or greedily if there are many or a cross product is needed.
 */
public final class JoinOrder {
  /** The search looks at three to the power of this many pairs of sets. */
  private static final int MAX_EXHAUSTIVE_INPUTS = 10;

  /** A way to join a set of inputs. */
  private record Tree(long inputs, LogicalPlan plan, double cost) {}

  private final Estimator estimator;
  private final LookupCosts lookups;
  private final JoinGraph graph;

  private JoinOrder(LogicalPlan root, Estimator estimator, LookupCosts lookups) {
    this.estimator = estimator;
    this.lookups = lookups;
    graph = new JoinGraph(root, input -> reorder(input, estimator, lookups));
  }

  public static LogicalPlan reorder(LogicalPlan plan, Estimator estimator, LookupCosts lookups) {
    int inputs = JoinGraph.countInputs(plan);
    return inputs <= 2 || inputs > Long.SIZE
        ? plan.mapInputs(input -> reorder(input, estimator, lookups))
        : new JoinOrder(plan, estimator, lookups).search();
  }

  private LogicalPlan search() {
    List<Tree> leaves = new ArrayList<>();
    for (LogicalPlan input : graph.inputs()) {
      leaves.add(new Tree(1L << leaves.size(), input, lookups.scanCost(input)));
    }
    Tree best = leaves.size() <= MAX_EXHAUSTIVE_INPUTS ? exhaustive(leaves) : null;
    return (best == null ? greedy(leaves) : best).plan;
  }

  private @Nullable Tree exhaustive(List<Tree> leaves) {
    Tree[] best = new Tree[1 << leaves.size()];
    leaves.forEach(leaf -> best[(int) leaf.inputs] = leaf);
    for (int set = 1; set < best.length; set++) {
      Tree cheapest = null;
      for (int right = (set - 1) & set; right > 0; right = (right - 1) & set) {
        int left = set ^ right;
        if (best[left] != null
            && best[right] != null
            && isCandidate(left, right)
            && graph.isConnected(left, right)) {
          Tree tree = join(best[left], best[right]);
          cheapest = cheapest == null || tree.cost < cheapest.cost ? tree : cheapest;
        }
      }
      if (cheapest != null) {
        best[set] = withOutputCost(cheapest);
      }
    }
    return best[best.length - 1];
  }

  /** An inner join costs the same either way round, so only one of the two is tried. */
  private boolean isCandidate(long left, long right) {
    return graph.canJoin(left, right)
        && (graph.isAttachment(right) || Long.compareUnsigned(left, right) < 0);
  }

  /**
   * Keeps making the join that gives the fewest rows, and a cross product only as a last resort.
   */
  private Tree greedy(List<Tree> leaves) {
    List<Tree> trees = new ArrayList<>(leaves);
    List<Tree> candidates = new ArrayList<>();
    for (Tree left : trees) {
      trees.forEach(right -> offer(left, right, true, candidates));
    }
    while (trees.size() > 1) {
      List<Tree> choices = candidates;
      if (choices.isEmpty()) {
        List<Tree> products = new ArrayList<>();
        for (Tree left : trees) {
          trees.forEach(right -> offer(left, right, false, products));
        }
        choices = products;
      }
      Tree chosen =
          withOutputCost(Collections.min(choices, Comparator.comparingDouble(this::rows)));
      trees.removeIf(tree -> (tree.inputs & chosen.inputs) != 0);
      candidates.removeIf(tree -> (tree.inputs & chosen.inputs) != 0);
      for (Tree other : trees) {
        offer(other, chosen, true, candidates);
        offer(chosen, other, true, candidates);
      }
      trees.add(chosen);
    }
    return trees.get(0);
  }

  private void offer(Tree left, Tree right, boolean onlyConnected, List<Tree> candidates) {
    if (left != right
        && isCandidate(left.inputs, right.inputs)
        && (!onlyConnected || graph.isConnected(left.inputs, right.inputs))) {
      candidates.add(join(left, right));
    }
  }

  /** Leaves out the cost of the output, which is the same for all trees of one set. */
  private Tree join(Tree left, Tree right) {
    LogicalPlan plan = graph.join(left.inputs, left.plan, right.inputs, right.plan);
    LogicalJoin join = (LogicalJoin) (plan instanceof LogicalFilter filter ? filter.input() : plan);
    boolean hasKeys =
        Lists.anyMatch(
            join.conditions(),
            each -> Expressions.isCall(each, "=") || Expressions.withinTrueOrUnknown(each) != null);
    double cost = left.cost + right.cost + Costs.join(rows(left), rows(right), hasKeys);
    cost = cheaperByIndex(cost, left, right, join);
    if (join.type() == JoinType.INNER || join.type() == JoinType.SEMI) {
      cost = cheaperByIndex(cost, right, left, join);
    }
    return new Tree(left.inputs | right.inputs, plan, cost);
  }

  private double cheaperByIndex(double cost, Tree outer, Tree inner, LogicalJoin join) {
    if (Long.bitCount(inner.inputs) > 1 || outer.cost + rows(outer) * Costs.POINT_READ >= cost) {
      return cost;
    }
    return Math.min(
        cost, outer.cost + rows(outer) * lookups.lookupCost(inner.plan, join.conditions()));
  }

  private Tree withOutputCost(Tree tree) {
    return new Tree(tree.inputs, tree.plan, tree.cost + rows(tree) * Costs.JOINED_ROW);
  }

  private double rows(Tree tree) {
    return estimator.rows(tree.plan);
  }
}
