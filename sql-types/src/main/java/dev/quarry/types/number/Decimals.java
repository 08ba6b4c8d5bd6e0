package dev.quarry.types.number;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Arithmetic on the unscaled longs that stand for decimals. */
public final class Decimals {
  /** Every number of this many digits fits a long. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i <= LONG_DIGITS; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private Decimals() {}

  /** For exponents from 0 to {@link #LONG_DIGITS}. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Divides by a positive number, rounding half away from zero. */
  public static long divideRounded(long dividend, long divisor) {
    long remainder = Math.abs(dividend % divisor);
    return dividend / divisor + (remainder >= divisor - remainder ? Long.signum(dividend) : 0);
  }

  /** Whether an unscaled value has at most that many digits. */
  public static boolean fits(long unscaled, int precision) {
    return precision > LONG_DIGITS
        || (unscaled < POWERS_OF_TEN[precision] && unscaled > -POWERS_OF_TEN[precision]);
  }

  /** The digits before the point; zero or less for a value below one. */
  public static int integerDigits(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale();
  }

  /** The largest value of a DECIMAL type. */
  public static BigDecimal largest(int precision, int scale) {
    return new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
  }
}
