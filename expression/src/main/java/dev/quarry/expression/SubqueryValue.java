package dev.quarry.expression;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Set;

/** The value of a scalar subquery, which fails only when it is used if there were several rows. */
public final class SubqueryValue extends ScalarFunction {
  private static final SubqueryValue FAILING = new SubqueryValue(false);
  private static final SubqueryValue IGNORING = new SubqueryValue(true);

  private final boolean ignores;

  private SubqueryValue(boolean ignores) {
    super(
        "single_row",
        ignores ? "single_row_or_null" : "single_row",
        Set.of(Trait.MAY_RETURN_NULL, Trait.MAY_FAIL));
    this.ignores = ignores;
  }

  /**
   * The value of a scalar subquery's only row.
   *
   * @param rows how many the subquery has
   * @param ignores whether too many give NULL and a warning, as under IGNORE
   */
  public static Expression of(Expression value, Expression rows, boolean ignores) {
    return new FunctionCall(ignores ? IGNORING : FAILING, List.of(value, rows), value.type());
  }

  @Override
  public void apply(Call call, Vector[] arguments, int rows, Vector result) {
    LongVector counts = (LongVector) arguments[1];
    result.clear();
    for (int row = 0; row < rows; row++) {
      if (counts.isNull(row) || counts.get(row) <= 1) {
        result.append(arguments[0], row);
      } else if (ignores) {
        call.context().report(Warning.Level.WARNING, ErrorCode.SUBQUERY_MORE_THAN_ONE_ROW);
        result.appendNull();
      } else {
        throw new SqlException(ErrorCode.SUBQUERY_MORE_THAN_ONE_ROW);
      }
    }
  }
}
