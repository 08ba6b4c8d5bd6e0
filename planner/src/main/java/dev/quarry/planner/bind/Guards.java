package dev.quarry.planner.bind;

import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The conditions under which the branch of a CASE, IF or COALESCE being bound is reached, or the
 * operand of an AND or an OR. An Apply runs before the expression that uses it, so a subquery that
 * can fail is given them as a filter.
 */
final class Guards {
  /** Built only on need, since few branches hold a subquery. */
  private List<Guard> active = new ArrayList<>();

  private record Guard(Supplier<Expression> condition, boolean ofBranch) {}

  /** Holds until the enclosing {@link #scoped} call returns. */
  void add(Supplier<Expression> condition) {
    active.add(new Guard(condition, true));
  }

  /** The same for what follows an operand of AND or OR, which does not count as a branch. */
  void addAfterOperand(Expression operand, boolean ofOr) {
    if (operand.isDeterministic()) {
      Supplier<Expression> goesOn =
          () -> {
            Expression condition = Functions.condition(operand);
            return Expressions.trueOrUnknown(ofOr ? Expressions.not(condition) : condition);
          };
      active.add(new Guard(goesOn, false));
    }
  }

  /** Binds something, and then forgets the guards that it added. */
  <T> T scoped(Supplier<T> binder) {
    int before = active.size();
    T bound = binder.get();
    active.subList(before, active.size()).clear();
    return bound;
  }

  /** Binds something that is evaluated whichever branch is taken, such as an aggregate's input. */
  <T> T suspended(Supplier<T> binder) {
    List<Guard> outside = active;
    active = new ArrayList<>();
    T bound = binder.get();
    active = outside;
    return bound;
  }

  boolean isEmpty() {
    return active.isEmpty();
  }

  boolean isInBranch() {
    return Lists.anyMatch(active, Guard::ofBranch);
  }

  /** All of them, or none if evaluating them a second time could give another answer. */
  List<Expression> conditions() {
    List<Expression> conditions = Lists.map(active, guard -> guard.condition.get());
    return Lists.allMatch(conditions, Expression::isDeterministic) ? conditions : List.of();
  }
}
