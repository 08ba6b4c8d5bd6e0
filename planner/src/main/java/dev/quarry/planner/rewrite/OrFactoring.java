package dev.quarry.planner.rewrite;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds conditions within an OR that can be used alone, as join keys or as earlier filters. */
public final class OrFactoring {
  private OrFactoring() {}

  /** {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}. */
  static LogicalPlan apply(LogicalPlan node) {
    if (node instanceof LogicalFilter filter) {
      return new LogicalFilter(filter.input(), factor(filter.conditions()));
    }
    if (node instanceof LogicalJoin join) {
      return new LogicalJoin(
          join.left(), join.right(), join.type(), factor(join.conditions()), join.mark());
    }
    return node;
  }

  private static List<Expression> factor(List<Expression> conditions) {
    List<Expression> factored = new ArrayList<>();
    for (Expression condition : conditions) {
      List<Expression> branches = Expressions.disjuncts(condition);
      Set<Expression> common = branches.size() > 1 ? commonTerms(branches) : Set.of();
      if (common.isEmpty()) {
        factored.add(condition);
        continue;
      }
      factored.addAll(common);
      Expression rest = narrow(branches, term -> !common.contains(term));
      if (rest != null) {
        factored.add(rest);
      }
    }
    return factored;
  }

  private static Set<Expression> commonTerms(List<Expression> branches) {
    Set<Expression> common = new LinkedHashSet<>(Expressions.conjuncts(branches.get(0)));
    common.removeIf(term -> !isMovable(term));
    for (int i = 1; i < branches.size() && !common.isEmpty(); i++) {
      List<Expression> terms = Expressions.conjuncts(branches.get(i));
      common.retainAll(terms.size() == 1 ? terms : new HashSet<>(terms));
    }
    return common;
  }

  /**
   * What an OR over both sides of a join implies for one of them, or null if nothing: {@code (l1
   * AND r1) OR (l2 AND r2)} implies {@code l1 OR l2}.
   */
  public static @Nullable Expression implied(Expression condition, Set<ColumnRef> otherSide) {
    List<Expression> branches = Expressions.disjuncts(condition);
    return branches.size() > 1
        ? narrow(branches, term -> isMovable(term) && !term.readsAnyOf(otherSide))
        : null;
  }

  /** The OR with only some terms of each branch, or null if a branch is left with none. */
  private static @Nullable Expression narrow(
      List<Expression> branches, Predicate<Expression> keep) {
    Set<Expression> narrowed = new LinkedHashSet<>();
    for (Expression branch : branches) {
      List<Expression> terms = Lists.filter(Expressions.conjuncts(branch), keep);
      if (terms.isEmpty()) {
        return null;
      }
      narrowed.add(SpecialForm.and(terms));
    }
    return SpecialForm.or(List.copyOf(narrowed));
  }

  private static boolean isMovable(Expression term) {
    return term.isDeterministic() && !term.mayFail();
  }
}
