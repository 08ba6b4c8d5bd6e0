package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/** Arithmetic on DOUBLE. No infinity or NaN ever enters a vector. */
public final class DoubleArithmetic {
  private DoubleArithmetic() {}

  @Scalar(
      name = "+",
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double add(Call call, double left, double right) {
    return checked(call, left + right);
  }

  @Scalar(
      name = "-",
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double subtract(Call call, double left, double right) {
    return checked(call, left - right);
  }

  @Scalar(
      name = "*",
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double multiply(Call call, double left, double right) {
    return checked(call, left * right);
  }

  @Scalar(
      name = "/",
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double divide(Call call, double dividend, double divisor) {
    return divisor == 0 ? divisionByZero(call) : checked(call, dividend / divisor);
  }

  @Scalar(
      name = {"%", "mod"},
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double remainder(Call call, double dividend, double divisor) {
    return divisor == 0 ? divisionByZero(call) : dividend % divisor;
  }

  @Scalar(name = "negate", args = DOUBLE, returns = Returns.DOUBLE)
  public static double negate(double value) {
    return -value;
  }

  private static double divisionByZero(Call call) {
    call.warnOfDivisionByZero();
    return call.nullDouble();
  }

  public static double checked(Call call, double value) {
    if (!Double.isFinite(value)) {
      throw new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "DOUBLE", call.text());
    }
    return value;
  }
}
