package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.DECIMAL;
import static dev.quarry.expression.function.Argument.DOUBLE;
import static dev.quarry.expression.function.Argument.INTEGER;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import java.math.BigDecimal;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of numbers, other than operators and rounding. */
public final class MathFunctions {
  private MathFunctions() {}

  @Scalar(name = "abs", args = INTEGER, returns = Returns.MAGNITUDE, mayFail = true)
  public static long absInteger(Call call, long value) {
    return value >= 0 || call.resultType().unsigned()
        ? value
        : IntegerArithmetic.negate(call, value);
  }

  @Scalar(name = "abs", args = DECIMAL, returns = Returns.FIRST, narrow = "absNarrow")
  public static BigDecimal absDecimal(BigDecimal value) {
    return value.abs();
  }

  public static long absNarrow(long value) {
    return Math.absExact(value);
  }

  @Scalar(name = "abs", args = DOUBLE, returns = Returns.DOUBLE)
  public static double absDouble(double value) {
    return Math.abs(value);
  }

  @Scalar(name = "sign", args = DOUBLE, returns = Returns.BIGINT)
  public static long sign(double value) {
    return (long) Math.signum(value);
  }

  @Scalar(
      name = {"pow", "power"},
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double power(Call call, double base, double exponent) {
    return DoubleArithmetic.checked(call, Math.pow(base, exponent));
  }

  @Scalar(name = "sqrt", args = DOUBLE, returns = Returns.DOUBLE, mayBeNull = true)
  public static double squareRoot(Call call, double value) {
    return value < 0 ? call.nullDouble() : Math.sqrt(value);
  }

  @Scalar(name = "rand", returns = Returns.DOUBLE, isVolatile = true)
  public static double random() {
    return ThreadLocalRandom.current().nextDouble();
  }
}
