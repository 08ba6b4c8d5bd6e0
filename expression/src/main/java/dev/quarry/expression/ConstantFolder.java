package dev.quarry.expression;

import dev.quarry.expression.eval.Evaluator;
import dev.quarry.types.error.SqlException;

/** Replaces the parts of an expression that are the same in every execution by their values. */
public final class ConstantFolder {
  private ConstantFolder() {}

  /**
   * A part that warns or fails is left as it is: it must do so only if a row reaches it, and again
   * each time that a cached plan runs.
   */
  public static Expression fold(Expression expression) {
    return expression.rewrite(part -> isFoldable(part) ? evaluate(part) : part);
  }

  private static boolean isFoldable(Expression part) {
    if (part instanceof FunctionCall call) {
      ScalarFunction function = call.function();
      if (function.has(ScalarFunction.Trait.VOLATILE)
          || function.has(ScalarFunction.Trait.SETS_COLLATION)
          || function.has(ScalarFunction.Trait.READS_CONTEXT)) {
        return false;
      }
    } else if (!(part instanceof SpecialForm)) {
      return false;
    }
    for (Expression argument : part.arguments()) {
      if (!(argument instanceof Constant)) {
        return false;
      }
    }
    return true;
  }

  private static Expression evaluate(Expression part) {
    EvaluationContext context = new EvaluationContext();
    try {
      Constant value = Evaluator.constantValue(part, context);
      return context.warningCount() == 0 ? value : part;
    } catch (SqlException failure) {
      return part;
    }
  }
}
