package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalAggregate;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalProject;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.logical.Restriction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** From {@code a = b} and a comparison of {@code a} with a value, infers the same of {@code b}. */
final class PredicateInference {
  private PredicateInference() {}

  /** New conditions on single columns that hold for the pairs which pass the given ones. */
  static List<Expression> infer(LogicalJoin join, List<Expression> conditions) {
    List<Expression> facts = new ArrayList<>(conditions);
    addFacts(join.left(), facts);
    addFacts(join.right(), facts);
    Set<ColumnRef> row = Plans.outputSet(join.left());
    row.addAll(join.right().output());
    Set<ColumnRef> hidden = Expressions.columnsOf(facts.subList(conditions.size(), facts.size()));
    hidden.removeAll(row);
    facts.removeIf(fact -> fact.readsAnyOf(hidden));

    Map<Expression, List<ColumnRef>> equalTo = new HashMap<>();
    for (Expression fact : facts) {
      if (Expressions.equatesColumns(fact) && row.containsAll(fact.arguments())) {
        for (int side = 0; side < 2; side++) {
          equalTo
              .computeIfAbsent(fact.arguments().get(side), unused -> new ArrayList<>())
              .add((ColumnRef) fact.arguments().get(1 - side));
        }
      }
    }
    int given = facts.size();
    Set<Expression> seen = new HashSet<>(facts);
    for (int i = 0; i < facts.size(); i++) {
      Expression fact = facts.get(i);
      Restriction restriction = Restriction.of(fact, row);
      if (restriction != null && fact.arguments().contains(restriction.column())) {
        for (ColumnRef other : equalTo.getOrDefault(restriction.column(), List.of())) {
          Expression inferred = Expressions.substitute(fact, Map.of(restriction.column(), other));
          if (seen.add(inferred)) {
            facts.add(inferred);
          }
        }
      }
    }
    return facts.subList(given, facts.size());
  }

  /** Adds the conditions that are true of every row of a plan. */
  private static void addFacts(LogicalPlan node, List<Expression> facts) {
    if (node instanceof LogicalFilter filter) {
      facts.addAll(filter.conditions());
      addFacts(filter.input(), facts);
    } else if (node instanceof LogicalJoin join) {
      addFacts(join.left(), facts);
      if (join.type() == JoinType.INNER) {
        facts.addAll(join.conditions());
        addFacts(join.right(), facts);
      }
    } else if (node instanceof LogicalProject
        || node instanceof LogicalApply
        || (node instanceof LogicalAggregate aggregate && !aggregate.keys().isEmpty())) {
      addFacts(node.inputs().get(0), facts);
    }
  }
}
