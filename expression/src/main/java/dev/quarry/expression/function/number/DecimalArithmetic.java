package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.ALIGNED;
import static dev.quarry.expression.function.Argument.DECIMAL;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.Types;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on DECIMAL. */
public final class DecimalArithmetic {
  private DecimalArithmetic() {}

  @Scalar(
      name = "+",
      args = {ALIGNED, ALIGNED},
      returns = Returns.SUM,
      narrow = "addNarrow",
      mayFail = true)
  public static BigDecimal add(Call call, BigDecimal left, BigDecimal right) {
    return checked(call, left.add(right));
  }

  public static long addNarrow(long left, long right) {
    return Math.addExact(left, right);
  }

  @Scalar(
      name = "-",
      args = {ALIGNED, ALIGNED},
      returns = Returns.SUM,
      narrow = "subtractNarrow",
      mayFail = true)
  public static BigDecimal subtract(Call call, BigDecimal left, BigDecimal right) {
    return checked(call, left.subtract(right));
  }

  public static long subtractNarrow(long left, long right) {
    return Math.subtractExact(left, right);
  }

  @Scalar(
      name = "*",
      args = {DECIMAL, DECIMAL},
      returns = Returns.PRODUCT,
      narrow = "multiplyNarrow",
      mayFail = true)
  public static BigDecimal multiply(Call call, BigDecimal left, BigDecimal right) {
    return checked(call, left.multiply(right));
  }

  public static long multiplyNarrow(Call call, long left, long right) {
    Narrow.require(call.resultType().workingScale() == scaleOf(call, 0) + scaleOf(call, 1));
    return Math.multiplyExact(left, right);
  }

  /** The quotient is cut off at its working scale, and rounded only when it is shown. */
  @Scalar(
      name = "/",
      args = {DECIMAL, DECIMAL},
      returns = Returns.QUOTIENT,
      narrow = "divideNarrow",
      mayFail = true,
      mayBeNull = true)
  public static @Nullable BigDecimal divide(Call call, BigDecimal dividend, BigDecimal divisor) {
    if (isZero(call, divisor)) {
      return null;
    }
    return checked(
        call, dividend.divide(divisor, call.resultType().workingScale(), RoundingMode.DOWN));
  }

  public static long divideNarrow(Call call, long dividend, long divisor) {
    Narrow.require(divisor != 0 && dividend != Long.MIN_VALUE);
    int moreDigits = call.resultType().workingScale() - scaleOf(call, 0) + scaleOf(call, 1);
    return Narrow.rescale(dividend, moreDigits) / divisor;
  }

  @Scalar(
      name = "div",
      args = {DECIMAL, DECIMAL},
      returns = Returns.INTEGER_QUOTIENT,
      mayFail = true,
      mayBeNull = true)
  public static long divideToInteger(Call call, BigDecimal dividend, BigDecimal divisor) {
    if (isZero(call, divisor)) {
      return call.nullLong();
    }
    return IntegerArithmetic.checked(call, dividend.divide(divisor, 0, RoundingMode.DOWN));
  }

  @Scalar(
      name = {"%", "mod"},
      args = {ALIGNED, ALIGNED},
      returns = Returns.REMAINDER,
      narrow = "remainderNarrow",
      mayFail = true,
      mayBeNull = true)
  public static @Nullable BigDecimal remainder(Call call, BigDecimal dividend, BigDecimal divisor) {
    return isZero(call, divisor) ? null : dividend.remainder(divisor);
  }

  public static long remainderNarrow(long dividend, long divisor) {
    Narrow.require(divisor != 0);
    return dividend % divisor;
  }

  @Scalar(name = "negate", args = DECIMAL, returns = Returns.NEGATION, narrow = "negateNarrow")
  public static BigDecimal negate(BigDecimal value) {
    return value.negate();
  }

  public static long negateNarrow(long value) {
    return Math.negateExact(value);
  }

  private static int scaleOf(Call call, int argument) {
    return call.argumentType(argument).workingScale();
  }

  private static boolean isZero(Call call, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      call.warnOfDivisionByZero();
    }
    return divisor.signum() == 0;
  }

  private static BigDecimal checked(Call call, BigDecimal value) {
    if (Decimals.integerDigits(value) > Types.MAX_COMPUTED_DIGITS) {
      throw new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "DECIMAL", call.text());
    }
    return value;
  }
}
