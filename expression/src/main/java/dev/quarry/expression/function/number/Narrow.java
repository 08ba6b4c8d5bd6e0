package dev.quarry.expression.function.number;

import dev.quarry.types.number.Decimals;

/** Helps the narrow companions of decimal functions. */
public final class Narrow {
  @SuppressWarnings("StaticAssignmentOfThrowable") // control flow; its stack trace is never read
  private static final ArithmeticException GIVE_UP = new ArithmeticException("not narrow");

  private Narrow() {}

  /** Hands the chunk to the general method unless the condition holds. */
  public static void require(boolean condition) {
    if (!condition) {
      throw GIVE_UP;
    }
  }

  public static long powerOfTen(int exponent) {
    require(exponent <= Decimals.LONG_DIGITS);
    return Decimals.powerOfTen(exponent);
  }

  /** Adds fraction digits, or rounds them away if the count is negative. */
  public static long rescale(long unscaled, int moreDigits) {
    return moreDigits >= 0
        ? Math.multiplyExact(unscaled, powerOfTen(moreDigits))
        : Decimals.divideRounded(unscaled, powerOfTen(-moreDigits));
  }
}
