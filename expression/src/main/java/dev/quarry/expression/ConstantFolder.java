package dev.quarry.expression;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Doubles;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/** Replaces the parts of an expression that are the same in every execution by their values. */
public final class ConstantFolder {
  private ConstantFolder() {}

  /**
   * A part that warns or fails is left as it is: it must do so only if a row reaches it, and again
   * each time that a cached plan runs.
   */
  public static Expression fold(Expression expression) {
    if (!expression.holds(Expression.FOLDABLE)) {
      return expression;
    }
    Expression folded = expression.mapArguments(ConstantFolder::fold);
    return isFoldable(folded) ? evaluate(folded) : folded;
  }

  /** As {@link #fold}, but a call on constants that fails in every session fails here and now. */
  public static Expression foldOrFail(Expression call) {
    Expression folded = fold(call);
    if (isFoldable(folded)) {
      NoSession context = new NoSession();
      try {
        Evaluator.constantValue(folded, context);
      } catch (SqlException failure) {
        if (!context.consulted) {
          throw failure;
        }
      }
    }
    return folded;
  }

  private static boolean isFoldable(Expression part) {
    return part instanceof FunctionCall call
        ? isFoldable(call.function(), call.arguments())
        : part instanceof SpecialForm && areConstant(part.arguments());
  }

  static boolean isFoldable(ScalarFunction function, List<Expression> arguments) {
    return !function.has(ScalarFunction.Trait.VOLATILE)
        && !function.has(ScalarFunction.Trait.SETS_COLLATION)
        && !function.has(ScalarFunction.Trait.READS_CONTEXT)
        && areConstant(arguments);
  }

  public static boolean areConstant(List<Expression> arguments) {
    return Lists.allMatch(arguments, argument -> argument instanceof Constant);
  }

  private static Expression evaluate(Expression part) {
    NoSession context = new NoSession();
    try {
      Constant value = Evaluator.constantValue(part, context);
      // Used as an integer, a huge result fails where the same literal would not.
      boolean huge =
          part instanceof FunctionCall call
              && value.value() instanceof Double number
              && Doubles.isBeyondLong(number)
              && !Set.of("cast", "negate").contains(call.function().name());
      return context.warningCount() == 0 && !context.consulted && !huge ? value : part;
    } catch (SqlException failure) {
      return part;
    }
  }

  /** Notices when a value turns out to depend on a session's settings, as a zero date does. */
  static final class NoSession extends EvaluationContext {
    private boolean consulted;

    @Override
    public boolean has(SqlMode mode) {
      consulted = true;
      return super.has(mode);
    }

    @Override
    public ZoneId timeZone() {
      consulted = true;
      return super.timeZone();
    }
  }
}
