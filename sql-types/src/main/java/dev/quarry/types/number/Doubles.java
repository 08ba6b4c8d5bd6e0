package dev.quarry.types.number;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The decimal digits of floating-point numbers. */
public final class Doubles {
  /** The digits that a FLOAT is sure to keep. */
  public static final int FLOAT_PRECISION = 6;

  private static final MathContext FLOAT_DIGITS =
      new MathContext(FLOAT_PRECISION, RoundingMode.HALF_EVEN);

  private Doubles() {}

  /** The shortest decimal that reads back as the value. Before Java 19, the JDK's can be longer. */
  public static BigDecimal toDecimal(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  /** The six digits that MySQL shows of a FLOAT. */
  public static BigDecimal floatToDecimal(double value) {
    return new BigDecimal(value).round(FLOAT_DIGITS);
  }

  public static boolean isBeyondLong(double value) {
    return value < -0x1p63 || value >= 0x1p63;
  }
}
