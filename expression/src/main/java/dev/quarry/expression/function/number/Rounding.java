package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.DECIMAL;
import static dev.quarry.expression.function.Argument.DIGITS;
import static dev.quarry.expression.function.Argument.DOUBLE;
import static dev.quarry.expression.function.Argument.INTEGER;

import com.google.common.math.LongMath;
import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** ROUND, TRUNCATE, FLOOR and CEILING. Exact numbers round half away from zero, doubles to even. */
public final class Rounding {
  /** More digits than any exact number has on either side of the point. */
  private static final int MAX_DIGITS = 100;

  private Rounding() {}

  @Scalar(
      name = {"round", "floor", "ceiling", "ceil"},
      args = INTEGER,
      returns = Returns.MAGNITUDE)
  public static long wholeInteger(long value) {
    return value;
  }

  @Scalar(name = "round", args = DECIMAL, returns = Returns.ROUNDED, narrow = "roundDecimalNarrow")
  public static BigDecimal roundDecimal(BigDecimal value) {
    return value.setScale(0, RoundingMode.HALF_UP);
  }

  public static long roundDecimalNarrow(Call call, long value) {
    return roundDecimalToNarrow(call, value, 0);
  }

  @Scalar(name = "round", args = DOUBLE, returns = Returns.DOUBLE)
  public static double roundDouble(double value) {
    return Math.rint(value);
  }

  @Scalar(
      name = "round",
      args = {INTEGER, DIGITS},
      returns = Returns.MAGNITUDE,
      mayFail = true)
  public static long roundIntegerTo(Call call, long value, long digits) {
    return toDigits(call, value, digits, RoundingMode.HALF_UP);
  }

  @Scalar(
      name = "round",
      args = {DECIMAL, DIGITS},
      returns = Returns.ROUNDED,
      narrow = "roundDecimalToNarrow")
  public static BigDecimal roundDecimalTo(Call call, BigDecimal value, long digits) {
    return toDigits(call, value, digits, RoundingMode.HALF_UP);
  }

  public static long roundDecimalToNarrow(Call call, long value, long digits) {
    int scale = call.resultType().workingScale();
    Narrow.require(digits >= scale);
    return Narrow.rescale(value, scale - call.argumentType(0).workingScale());
  }

  @Scalar(
      name = "round",
      args = {DOUBLE, DIGITS},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double roundDoubleTo(Call call, double value, long digits) {
    return DoubleArithmetic.checked(call, toDigits(value, digits, false));
  }

  @Scalar(
      name = "truncate",
      args = {INTEGER, DIGITS},
      returns = Returns.MAGNITUDE)
  public static long truncateInteger(Call call, long value, long digits) {
    return toDigits(call, value, digits, RoundingMode.DOWN);
  }

  @Scalar(
      name = "truncate",
      args = {DECIMAL, DIGITS},
      returns = Returns.ROUNDED)
  public static BigDecimal truncateDecimal(Call call, BigDecimal value, long digits) {
    return toDigits(call, value, digits, RoundingMode.DOWN);
  }

  @Scalar(
      name = "truncate",
      args = {DOUBLE, DIGITS},
      returns = Returns.DOUBLE)
  public static double truncateDouble(double value, long digits) {
    return toDigits(value, digits, true);
  }

  @Scalar(name = "floor", args = DECIMAL, returns = Returns.WHOLE, narrow = "floorDecimalNarrow")
  public static BigDecimal floorDecimal(BigDecimal value) {
    return value.setScale(0, RoundingMode.FLOOR);
  }

  public static long floorDecimalNarrow(Call call, long value) {
    return Math.floorDiv(value, Narrow.powerOfTen(call.argumentType(0).workingScale()));
  }

  @Scalar(name = "floor", args = DOUBLE, returns = Returns.DOUBLE)
  public static double floorDouble(double value) {
    return Math.floor(value);
  }

  @Scalar(
      name = {"ceiling", "ceil"},
      args = DECIMAL,
      returns = Returns.WHOLE,
      narrow = "ceilingDecimalNarrow")
  public static BigDecimal ceilingDecimal(BigDecimal value) {
    return value.setScale(0, RoundingMode.CEILING);
  }

  public static long ceilingDecimalNarrow(Call call, long value) {
    long unit = Narrow.powerOfTen(call.argumentType(0).workingScale());
    return LongMath.divide(value, unit, RoundingMode.CEILING);
  }

  @Scalar(
      name = {"ceiling", "ceil"},
      args = DOUBLE,
      returns = Returns.DOUBLE)
  public static double ceilingDouble(double value) {
    return Math.ceil(value);
  }

  private static long toDigits(Call call, long value, long digits, RoundingMode mode) {
    if (digits >= 0) {
      return value;
    }
    BigDecimal exact = IntegerArithmetic.exact(call, 0, value);
    return IntegerArithmetic.checked(call, toDigits(call, exact, digits, mode));
  }

  private static BigDecimal toDigits(Call call, BigDecimal value, long digits, RoundingMode mode) {
    int scale = (int) Math.max(-MAX_DIGITS, Math.min(call.resultType().scale(), digits));
    return value.setScale(scale, mode);
  }

  public static double toDigits(double value, long digits, boolean truncate) {
    double unit = Math.pow(10, Math.abs((double) digits));
    double scaled = digits < 0 ? value / unit : value * unit;
    if (!Double.isFinite(unit) || !Double.isFinite(scaled)) {
      return digits < 0 ? 0 : value;
    }
    double whole =
        !truncate ? Math.rint(scaled) : value < 0 ? Math.ceil(scaled) : Math.floor(scaled);
    double rounded = digits < 0 ? whole * unit : whole / unit;
    return truncate && !Double.isFinite(rounded) ? value : rounded;
  }
}
