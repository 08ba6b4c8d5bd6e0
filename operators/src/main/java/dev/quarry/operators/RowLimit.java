package dev.quarry.operators;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;

/**
 * The numbers of a LIMIT clause, which may be parameters.
 *
 * @param skips false for one share of the rows, which must keep those that the whole will skip
 */
public record RowLimit(Expression offset, Expression count, boolean skips) {
  public static final RowLimit NONE =
      new RowLimit(Constant.of(0), Constant.of(Long.MAX_VALUE), true);

  public long rowsToSkip(EvaluationContext context) {
    return skips ? valueOf(offset, context) : 0;
  }

  /** The rows up to the last that is returned, the skipped ones included. */
  public long rowsToRead(EvaluationContext context) {
    long sum = valueOf(offset, context) + valueOf(count, context);
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  private static long valueOf(Expression number, EvaluationContext context) {
    Vector vector =
        number instanceof Parameter parameter
            ? context.parameters().value(parameter.index())
            : null;
    Object boxed =
        vector != null
            ? vector.boxed(0)
            : (number instanceof Constant constant
                    ? constant
                    : Evaluator.constantValue(number, context))
                .value();
    if (boxed == null) {
      // a variable of a stored program
      return 0;
    }
    if (!(boxed instanceof Long value) || (value < 0 && !number.type().unsigned())) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "LIMIT");
    }
    return value < 0 ? Long.MAX_VALUE : value;
  }
}
