package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.SIGNED;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import java.math.BigDecimal;

/** Arithmetic on BIGINT. The result is unsigned if an operand is, and overflow is an error. */
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  @Scalar(
      name = "+",
      args = {SIGNED, SIGNED},
      returns = Returns.SUM,
      mayFail = true)
  public static long add(Call call, long left, long right) {
    long sum = left + right;
    if (((left ^ sum) & (right ^ sum)) < 0) {
      throw outOfRange(call);
    }
    return sum;
  }

  @Scalar(
      name = "+",
      args = {INTEGER, INTEGER},
      returns = Returns.SUM,
      mayFail = true)
  public static long addUnsigned(Call call, long left, long right) {
    long sum = left + right;
    if ((left | right | sum) >= 0) {
      return sum;
    }
    return checked(call, exact(call, 0, left).add(exact(call, 1, right)));
  }

  @Scalar(
      name = "-",
      args = {SIGNED, SIGNED},
      returns = Returns.SUM,
      mayFail = true)
  public static long subtract(Call call, long left, long right) {
    long difference = left - right;
    if (((left ^ right) & (left ^ difference)) < 0) {
      throw outOfRange(call);
    }
    return difference;
  }

  @Scalar(
      name = "-",
      args = {INTEGER, INTEGER},
      returns = Returns.SUM,
      mayFail = true)
  public static long subtractUnsigned(Call call, long left, long right) {
    long difference = left - right;
    if ((left | right | difference) >= 0) {
      return difference;
    }
    return checked(call, exact(call, 0, left).subtract(exact(call, 1, right)));
  }

  /** Subtraction under NO_UNSIGNED_SUBTRACTION. */
  @Scalar(name = "-", returns = Returns.GIVEN, mayFail = true)
  public static long subtractAsSigned(Call call, long left, long right) {
    return (left | right) >= 0
        ? left - right
        : checked(call, exact(call, 0, left).subtract(exact(call, 1, right)));
  }

  @Scalar(
      name = "*",
      args = {SIGNED, SIGNED},
      returns = Returns.PRODUCT,
      mayFail = true)
  public static long multiply(Call call, long left, long right) {
    long product = left * right;
    if (Math.multiplyHigh(left, right) != product >> 63) {
      throw outOfRange(call);
    }
    return product;
  }

  @Scalar(
      name = "*",
      args = {INTEGER, INTEGER},
      returns = Returns.PRODUCT,
      mayFail = true)
  public static long multiplyUnsigned(Call call, long left, long right) {
    if ((left | right) >= 0 && Math.multiplyHigh(left, right) == 0) {
      return left * right;
    }
    return checked(call, exact(call, 0, left).multiply(exact(call, 1, right)));
  }

  @Scalar(
      name = "div",
      args = {INTEGER, INTEGER},
      returns = Returns.INTEGER_QUOTIENT,
      mayFail = true,
      mayBeNull = true)
  public static long divide(Call call, long dividend, long divisor) {
    if (divisor == 0) {
      call.warnOfDivisionByZero();
      return call.nullLong();
    }
    if ((dividend | divisor) >= 0
        || (!call.resultType().unsigned() && dividend != Long.MIN_VALUE)) {
      return dividend / divisor;
    }
    return checked(call, exact(call, 0, dividend).divideToIntegralValue(exact(call, 1, divisor)));
  }

  @Scalar(
      name = {"%", "mod"},
      args = {INTEGER, INTEGER},
      returns = Returns.REMAINDER,
      mayFail = true,
      mayBeNull = true)
  public static long remainder(Call call, long dividend, long divisor) {
    if (divisor == 0) {
      call.warnOfDivisionByZero();
      return call.nullLong();
    }
    if ((dividend >= 0 || !call.argumentType(0).unsigned())
        && (divisor >= 0 || !call.argumentType(1).unsigned())) {
      return dividend % divisor;
    }
    return exact(call, 0, dividend).remainder(exact(call, 1, divisor)).longValue();
  }

  @Scalar(name = "negate", args = INTEGER, returns = Returns.NEGATION, mayFail = true)
  public static long negate(Call call, long value) {
    boolean fits = value >= 0 || (value == Long.MIN_VALUE) == call.argumentType(0).unsigned();
    if (!fits) {
      throw outOfRange(call);
    }
    return -value;
  }

  public static BigDecimal exact(Call call, int argument, long value) {
    return Integers.toDecimal(value, call.argumentType(argument).unsigned());
  }

  /** A whole number as the call's result. */
  public static long checked(Call call, BigDecimal value) {
    if (!Integers.holds(call.resultType(), value)) {
      throw outOfRange(call);
    }
    return value.longValue();
  }

  public static SqlException outOfRange(Call call) {
    String type = call.resultType().unsigned() ? "BIGINT UNSIGNED" : "BIGINT";
    return new SqlException(ErrorCode.DATA_OUT_OF_RANGE, type, call.text());
  }
}
