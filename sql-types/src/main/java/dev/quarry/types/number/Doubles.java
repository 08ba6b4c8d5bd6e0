package dev.quarry.types.number;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The decimal digits of floating-point numbers. */
public final class Doubles {
  private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

  private Doubles() {}

  /** The shortest decimal that reads back as the value. Before Java 19, the JDK's can be longer. */
  public static BigDecimal toDecimal(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  /** The six digits that MySQL shows of a FLOAT. */
  public static BigDecimal floatToDecimal(double value) {
    return new BigDecimal(value).round(FLOAT_DIGITS);
  }
}
