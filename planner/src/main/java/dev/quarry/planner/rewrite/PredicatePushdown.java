package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.Optimization;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.logical.Dependencies;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.LogicalSort;
import dev.quarry.planner.logical.LogicalUnion;
import dev.quarry.planner.logical.LogicalWindow;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Moves each condition as near to the tables as it can go without changing the answer. */
public final class PredicatePushdown {
  /** A condition stays above a projection if inlining that would make it larger than this. */
  private static final int MAX_INLINED_PARTS = 200;

  private final boolean infers;
  private final boolean factors;

  public PredicatePushdown(PlanningContext context) {
    infers = context.isEnabled(Optimization.PREDICATE_INFERENCE);
    factors = context.isEnabled(Optimization.OR_FACTORING);
  }

  LogicalPlan apply(LogicalPlan plan) {
    return push(plan, List.of());
  }

  /** A plan that gives the rows of {@code node} for which the conditions are true. */
  public LogicalPlan push(LogicalPlan node, List<Expression> conditions) {
    if (node instanceof LogicalFilter filter) {
      return push(filter.input(), Plans.concat(filter.conditions(), conditions));
    }
    if (node.inputs().isEmpty()) {
      return Plans.filter(node, conditions);
    }
    if (node instanceof LogicalJoin join) {
      return intoJoin(join, conditions);
    }
    Predicate<Expression> passes = passesThrough(node);
    List<Expression> moving = new ArrayList<>();
    List<Expression> staying = new ArrayList<>();
    for (Expression condition : conditions) {
      // One that may fail must not overtake a condition that guards it.
      boolean free = condition.isDeterministic() && (staying.isEmpty() || !condition.mayFail());
      (free && passes.test(condition) ? moving : staying).add(condition);
    }
    List<LogicalPlan> inputs = new ArrayList<>();
    for (int i = 0; i < node.inputs().size(); i++) {
      inputs.add(push(node.inputs().get(i), forInput(node, i, moving)));
    }
    return Plans.filter(node.withInputs(inputs), staying);
  }

  private static Predicate<Expression> passesThrough(LogicalPlan node) {
    if (node instanceof LogicalProject project) {
      Map<ColumnRef, Expression> definitions = project.definitions();
      return condition -> {
        Expression inlined = Expressions.substitute(condition, definitions);
        return (inlined.size() <= MAX_INLINED_PARTS
                || condition.columns().stream()
                    .allMatch(read -> definitions.getOrDefault(read, read).arguments().isEmpty()))
            && inlined.isDeterministic();
      };
    }
    if (node instanceof LogicalAggregate aggregate) {
      Set<ColumnRef> results = Set.copyOf(aggregate.results());
      return condition ->
          !aggregate.keys().isEmpty()
              && !condition.readsAnyOf(results)
              && Dependencies.respectsEquality(condition);
    }
    if (node instanceof LogicalApply apply) {
      Set<ColumnRef> added = addedColumns(apply, apply.left());
      return condition -> !condition.readsAnyOf(added);
    }
    if (node instanceof LogicalWindow window) {
      // Whole partitions may be dropped early, and nothing less.
      return condition ->
          window.window().partition().containsAll(condition.columns())
              && Dependencies.respectsEquality(condition);
    }
    return condition -> node instanceof LogicalSort || node instanceof LogicalUnion;
  }

  /** The conditions that pass through a node, in terms of one of its inputs. */
  private static List<Expression> forInput(LogicalPlan node, int input, List<Expression> moving) {
    if (moving.isEmpty() || (node instanceof LogicalApply && input == 1)) {
      return List.of();
    }
    Map<ColumnRef, Expression> replacements = new HashMap<>();
    if (node instanceof LogicalProject project) {
      replacements.putAll(project.definitions());
    } else if (node instanceof LogicalUnion union) {
      for (int i = 0; i < union.output().size(); i++) {
        replacements.put(union.output().get(i), union.sources().get(input).get(i));
      }
    }
    return moving.stream()
        .flatMap(each -> Expressions.conjuncts(Expressions.substitute(each, replacements)).stream())
        .toList();
  }

  private static Set<ColumnRef> addedColumns(LogicalPlan join, LogicalPlan left) {
    Set<ColumnRef> added = Plans.outputSet(join);
    left.output().forEach(added::remove);
    return added;
  }

  private LogicalPlan intoJoin(LogicalJoin join, List<Expression> conditions) {
    boolean inner = join.type() == JoinType.INNER;
    Set<ColumnRef> added = inner ? Set.of() : addedColumns(join, join.left());
    List<Expression> above = new ArrayList<>();
    List<Expression> toLeft = new ArrayList<>();
    Set<Expression> matching = new LinkedHashSet<>(join.conditions());
    for (Expression condition : conditions) {
      if (inner && condition.isDeterministic()) {
        matching.add(condition);
      } else {
        boolean moves = condition.isDeterministic() && !condition.readsAnyOf(added);
        (moves ? toLeft : above).add(condition);
      }
    }

    Set<ColumnRef> left = Plans.outputSet(join.left());
    Set<ColumnRef> right = Plans.outputSet(join.right());
    // Other joins keep a left row that matches nothing, so their conditions cannot drop one.
    boolean filtersLeft = inner || join.type() == JoinType.SEMI;
    List<Expression> toRight = new ArrayList<>();
    List<Expression> atJoin = new ArrayList<>();
    for (Expression condition : matching) {
      if (!condition.isDeterministic()) {
        atJoin.add(condition);
      } else if (filtersLeft && !condition.readsAnyOf(right)) {
        toLeft.add(condition);
      } else {
        (condition.readsAnyOf(left) ? atJoin : toRight).add(condition);
      }
    }
    for (Expression implied : implied(join, atJoin, Plans.concat(toLeft, toRight), left, right)) {
      if (implied.readsAnyOf(right)) {
        toRight.add(implied);
      } else if (filtersLeft) {
        toLeft.add(implied);
      }
    }
    return Plans.filter(
        new LogicalJoin(
            push(join.left(), toLeft),
            push(join.right(), toRight),
            join.type(),
            atJoin,
            join.mark()),
        above);
  }

  /** Further conditions, each on one side only, that every matching pair satisfies. */
  private List<Expression> implied(
      LogicalJoin join,
      List<Expression> atJoin,
      List<Expression> pushed,
      Set<ColumnRef> left,
      Set<ColumnRef> right) {
    List<Expression> implied = new ArrayList<>();
    if (infers && Lists.anyMatch(atJoin, Expressions::equatesColumns)) {
      implied.addAll(PredicateInference.infer(join, Plans.concat(atJoin, pushed)));
    }
    if (factors) {
      for (Expression condition : atJoin) {
        for (Set<ColumnRef> otherSide : List.of(left, right)) {
          Expression part = OrFactoring.implied(condition, otherSide);
          if (part != null) {
            implied.addAll(Expressions.conjuncts(part));
          }
        }
      }
    }
    return implied;
  }
}
