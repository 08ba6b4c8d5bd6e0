package dev.quarry.expression.function.logic;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;

/** GREATEST and LEAST, on arguments that already have one type. */
public final class Extremes {
  private Extremes() {}

  @Scalar(name = "greatest", returns = Returns.GIVEN)
  public static long greatestLong(Call call, long left, long right) {
    return less(call, left, right) ? right : left;
  }

  @Scalar(name = "least", returns = Returns.GIVEN)
  public static long leastLong(Call call, long left, long right) {
    return less(call, right, left) ? right : left;
  }

  private static boolean less(Call call, long a, long b) {
    return call.resultType().unsigned() ? Long.compareUnsigned(a, b) < 0 : a < b;
  }

  @Scalar(name = "greatest", returns = Returns.GIVEN, narrow = "greatestLong")
  public static BigDecimal greatestDecimal(BigDecimal left, BigDecimal right) {
    return left.max(right);
  }

  @Scalar(name = "least", returns = Returns.GIVEN, narrow = "leastLong")
  public static BigDecimal leastDecimal(BigDecimal left, BigDecimal right) {
    return left.min(right);
  }

  @Scalar(name = "greatest", returns = Returns.GIVEN)
  public static double greatestDouble(double left, double right) {
    return Math.max(left, right);
  }

  @Scalar(name = "least", returns = Returns.GIVEN)
  public static double leastDouble(double left, double right) {
    return Math.min(left, right);
  }

  @Scalar(name = "greatest", returns = Returns.GIVEN)
  public static Slice greatestString(Call call, Slice left, Slice right) {
    return Comparisons.compare(call, left, right) > 0 ? left : right;
  }

  @Scalar(name = "least", returns = Returns.GIVEN)
  public static Slice leastString(Call call, Slice left, Slice right) {
    return Comparisons.compare(call, left, right) <= 0 ? left : right;
  }
}
