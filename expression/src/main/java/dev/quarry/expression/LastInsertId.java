package dev.quarry.expression;

import dev.quarry.expression.typing.Functions;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Set;

/** {@code LAST_INSERT_ID(value)}, which gives its argument and has the session remember it. */
public final class LastInsertId extends ScalarFunction {
  private static final LastInsertId INSTANCE = new LastInsertId();

  private LastInsertId() {
    super(
        "last_insert_id",
        "last_insert_id",
        Set.of(Trait.VOLATILE, Trait.MAY_RETURN_NULL, Trait.MAY_FAIL));
  }

  public static Expression remember(Expression value) {
    return new FunctionCall(
        INSTANCE, List.of(Functions.cast(value, SqlType.UNSIGNED_BIGINT)), SqlType.UNSIGNED_BIGINT);
  }

  @Override
  public void apply(Call call, Vector[] arguments, int rows, Vector result) {
    LongVector values = (LongVector) arguments[0];
    result.clear();
    result.appendAll(values);
    if (rows > 0) {
      call.context().setRememberedId(values.isNull(rows - 1) ? 0 : values.get(rows - 1));
    }
  }
}
