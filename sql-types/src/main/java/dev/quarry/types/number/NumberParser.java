package dev.quarry.types.number;

import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Reads numbers from text. The {@code plain} methods are fast paths that allocate nothing and take
 * only the usual spelling; {@link #prefix} takes all that MySQL does.
 */
public final class NumberParser {
  /** Returned for a text that the fast path does not take. */
  public static final long NOT_PLAIN = Long.MIN_VALUE;

  /** Integers of this many digits are exact as doubles. */
  private static final int DOUBLE_DIGITS = 15;

  /** More significant digits than any type keeps; the rest are dropped. */
  private static final int KEPT_DIGITS = 120;

  /** Beyond the range of every type, in both directions. */
  private static final int MAX_EXPONENT = 500;

  /**
   * The number at the start of a text.
   *
   * @param value zero if there is none
   * @param found whether there was a digit
   * @param complete whether only white space follows it
   */
  public record Prefix(BigDecimal value, boolean found, boolean complete) {}

  private NumberParser() {}

  /**
   * The unscaled value of {@code [-]digits[.digits]} at that scale, or {@link #NOT_PLAIN} if the
   * text is anything else, would need rounding, or comes to more than 18 digits.
   */
  public static long plainDecimal(Slice source, int scale) {
    byte[] text = source.data();
    int end = source.end();
    int position = source.start();
    boolean negative = position < end && text[position] == '-';
    if (negative) {
      position++;
    }
    int first = position;
    int point = end;
    long value = 0;
    for (; position < end; position++) {
      int digit = text[position] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (text[position] == '.' && point == end) {
        point = position;
      } else {
        return NOT_PLAIN;
      }
    }
    int fractionDigits = Math.max(0, end - point - 1);
    if (point == first || fractionDigits > scale || point - first + scale > Decimals.LONG_DIGITS) {
      return NOT_PLAIN;
    }
    value *= Decimals.powerOfTen(scale - fractionDigits);
    return negative ? -value : value;
  }

  /** The value of a short {@code [-]digits[.digits]}, or NaN if the text is anything else. */
  public static double plainDouble(Slice source) {
    if (source.length() > DOUBLE_DIGITS) {
      return Double.NaN;
    }
    int scale = 0;
    for (int i = source.start(); i < source.end(); i++) {
      if (source.data()[i] == '.') {
        scale = source.end() - i - 1;
      }
    }
    long unscaled = plainDecimal(source, scale);
    // Both operands are exact, so the quotient is correctly rounded.
    return unscaled == NOT_PLAIN ? Double.NaN : (double) unscaled / Decimals.powerOfTen(scale);
  }

  /**
   * Reads white space, a sign and digits, and unless {@code integerOnly} a fraction and exponent.
   */
  public static Prefix prefix(Slice source, boolean integerOnly) {
    byte[] text = source.data();
    int end = source.end();
    int position = Ascii.skipWhiteSpace(text, source.start(), end);
    boolean negative = position < end && text[position] == '-';
    position = skipSign(text, position, end);
    StringBuilder digits = new StringBuilder();
    long exponent = 0;
    boolean found = false;
    boolean inFraction = false;
    for (; position < end; position++) {
      if (text[position] == '.' && !inFraction && !integerOnly) {
        inFraction = true;
        continue;
      }
      if (!Ascii.isDigit(text[position])) {
        break;
      }
      found = true;
      if (digits.length() == KEPT_DIGITS) {
        exponent++;
      } else if (text[position] != '0' || !digits.isEmpty()) {
        digits.append((char) text[position]);
      }
      exponent -= inFraction ? 1 : 0;
    }
    if (!found) {
      return new Prefix(
          BigDecimal.ZERO, false, Ascii.skipWhiteSpace(text, source.start(), end) == end);
    }
    if (!integerOnly && position < end && (text[position] == 'e' || text[position] == 'E')) {
      int at = skipSign(text, position + 1, end);
      int sign = text[at - 1] == '-' ? -1 : 1;
      long written = 0;
      for (; at < end && Ascii.isDigit(text[at]); position = ++at) {
        written = Math.min(Integer.MAX_VALUE, written * 10 + text[at] - '0');
      }
      exponent += sign * written;
    }
    BigInteger unscaled = digits.isEmpty() ? BigInteger.ZERO : new BigInteger(digits.toString());
    int scale = (int) -Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, exponent));
    return new Prefix(
        new BigDecimal(negative ? unscaled.negate() : unscaled, scale),
        true,
        Ascii.skipWhiteSpace(text, position, end) == end);
  }

  private static int skipSign(byte[] text, int position, int end) {
    boolean signed = position < end && (text[position] == '-' || text[position] == '+');
    return signed ? position + 1 : position;
  }
}
