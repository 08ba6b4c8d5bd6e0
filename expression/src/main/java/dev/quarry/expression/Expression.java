package dev.quarry.expression;

import dev.quarry.types.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A bound, typed and immutable expression. Equal expressions give equal values, if deterministic.
 */
public sealed interface Expression
    permits ColumnRef, Constant, Parameter, FunctionCall, SpecialForm {
  SqlType type();

  /** When false, the value is never NULL. */
  boolean nullable();

  default List<Expression> arguments() {
    return List.of();
  }

  /** The same operation on other arguments of the same types. */
  default Expression withArguments(List<Expression> arguments) {
    return this;
  }

  /** Whether this expression or any part of it passes the test. */
  default boolean anyMatch(Predicate<Expression> test) {
    if (test.test(this)) {
      return true;
    }
    for (Expression argument : arguments()) {
      if (argument.anyMatch(test)) {
        return true;
      }
    }
    return false;
  }

  /** Applies a rewrite to every part, innermost first. Untouched parts are shared. */
  default Expression rewrite(UnaryOperator<Expression> rewrite) {
    List<Expression> arguments = arguments();
    List<Expression> rewritten = null;
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i).rewrite(rewrite);
      if (argument != arguments.get(i)) {
        if (rewritten == null) {
          rewritten = new ArrayList<>(arguments);
        }
        rewritten.set(i, argument);
      }
    }
    return rewrite.apply(rewritten == null ? this : withArguments(rewritten));
  }

  /** The columns that it reads, in order of first use. */
  default Set<ColumnRef> columns() {
    Set<ColumnRef> columns = new LinkedHashSet<>();
    addColumnsTo(columns);
    return columns;
  }

  default void addColumnsTo(Collection<ColumnRef> columns) {
    for (Expression argument : arguments()) {
      argument.addColumnsTo(columns);
    }
  }

  /** Whether the same row gives the same value throughout one statement. */
  default boolean isDeterministic() {
    return !callsFunctionWith(ScalarFunction.Trait.VOLATILE);
  }

  /** Whether it can raise an error or a warning, and so must not see rows that were excluded. */
  default boolean mayFail() {
    return callsFunctionWith(ScalarFunction.Trait.MAY_FAIL);
  }

  default boolean callsFunctionWith(ScalarFunction.Trait trait) {
    return anyMatch(part -> part instanceof FunctionCall call && call.function().has(trait));
  }
}
