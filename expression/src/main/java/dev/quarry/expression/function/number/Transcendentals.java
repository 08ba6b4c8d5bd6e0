package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;

/** Logarithms and trigonometry. */
public final class Transcendentals {
  private static final double LN_2 = Math.log(2);

  private Transcendentals() {}

  @Scalar(name = "pi", returns = Returns.PI)
  public static double pi() {
    return Math.PI;
  }

  @Scalar(name = "exp", args = DOUBLE, returns = Returns.DOUBLE, mayFail = true)
  public static double exp(Call call, double value) {
    return DoubleArithmetic.checked(call, StrictMath.exp(value));
  }

  @Scalar(
      name = {"ln", "log"},
      args = DOUBLE,
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double ln(Call call, double value) {
    return value > 0 ? Math.log(value) : noLogarithm(call);
  }

  @Scalar(
      name = "log",
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double log(Call call, double base, double value) {
    return base > 0 && base != 1 && value > 0
        ? Math.log(value) / Math.log(base)
        : noLogarithm(call);
  }

  /** The exponent is taken out first, which makes the result exact for a power of two. */
  @Scalar(name = "log2", args = DOUBLE, returns = Returns.DOUBLE, mayFail = true, mayBeNull = true)
  public static double log2(Call call, double value) {
    int exponent = Math.getExponent(value * Math.sqrt(2));
    return value > 0 ? exponent + Math.log(Math.scalb(value, -exponent)) / LN_2 : noLogarithm(call);
  }

  @Scalar(name = "log10", args = DOUBLE, returns = Returns.DOUBLE, mayFail = true, mayBeNull = true)
  public static double log10(Call call, double value) {
    return value > 0 ? Math.log10(value) : noLogarithm(call);
  }

  private static double noLogarithm(Call call) {
    call.warn(ErrorCode.INVALID_LOGARITHM);
    return call.nullDouble();
  }

  @Scalar(name = "sin", args = DOUBLE, returns = Returns.DOUBLE)
  public static double sin(double angle) {
    return Math.sin(angle);
  }

  @Scalar(name = "cos", args = DOUBLE, returns = Returns.DOUBLE)
  public static double cos(double angle) {
    return Math.cos(angle);
  }

  @Scalar(name = "tan", args = DOUBLE, returns = Returns.DOUBLE)
  public static double tan(double angle) {
    return Math.tan(angle);
  }

  @Scalar(name = "cot", args = DOUBLE, returns = Returns.DOUBLE, mayFail = true)
  public static double cot(Call call, double angle) {
    return DoubleArithmetic.checked(call, 1 / Math.tan(angle));
  }

  @Scalar(name = "asin", args = DOUBLE, returns = Returns.DOUBLE, mayBeNull = true)
  public static double asin(Call call, double value) {
    return Math.abs(value) > 1 ? call.nullDouble() : Math.asin(value);
  }

  @Scalar(name = "acos", args = DOUBLE, returns = Returns.DOUBLE, mayBeNull = true)
  public static double acos(Call call, double value) {
    return Math.abs(value) > 1 ? call.nullDouble() : Math.acos(value);
  }

  @Scalar(
      name = {"atan", "atan2"},
      args = DOUBLE,
      returns = Returns.DOUBLE)
  public static double atan(double value) {
    return Math.atan(value);
  }

  @Scalar(
      name = {"atan", "atan2"},
      args = {DOUBLE, DOUBLE},
      returns = Returns.DOUBLE)
  public static double atan2(double y, double x) {
    return Math.atan2(y, x);
  }

  @Scalar(name = "degrees", args = DOUBLE, returns = Returns.DOUBLE, mayFail = true)
  public static double degrees(Call call, double radians) {
    return DoubleArithmetic.checked(call, Math.toDegrees(radians));
  }

  @Scalar(name = "radians", args = DOUBLE, returns = Returns.DOUBLE)
  public static double radians(double degrees) {
    return Math.toRadians(degrees);
  }
}
