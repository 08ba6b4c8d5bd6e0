package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.DECIMAL;
import static dev.quarry.expression.function.Argument.DOUBLE;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Doubles;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.SqlLocale;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers written in other bases, or with their digits in groups. */
public final class NumberTexts {
  private NumberTexts() {}

  /**
   * A negative base says that the number is signed. Digits are read up to the first that is none.
   */
  @Scalar(
      name = "conv",
      args = {TEXT, COUNT, COUNT},
      returns = Returns.WORD,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable String convertBase(Call call, Slice digits, long from, long to) {
    if (!isBase(from) || !isBase(to) || digits.length() == 0) {
      return null;
    }
    long value = parse(call, digits, (int) Math.abs(from), from < 0);
    return (to < 0 ? Long.toString(value, (int) -to) : Long.toUnsignedString(value, (int) to))
        .toUpperCase(Locale.ROOT);
  }

  private static boolean isBase(long base) {
    return Math.abs(base) >= Character.MIN_RADIX && Math.abs(base) <= Character.MAX_RADIX;
  }

  private static long parse(Call call, Slice text, int base, boolean signed) {
    byte[] data = text.data();
    int at = Ascii.skipWhiteSpace(data, text.start(), text.end());
    boolean negative = at < text.end() && data[at] == '-';
    int first = negative || (at < text.end() && data[at] == '+') ? at + 1 : at;
    long limit = !signed ? -1 : negative ? Long.MIN_VALUE : Long.MAX_VALUE;
    long value = 0;
    for (at = first; at < text.end() && Character.digit(data[at], base) >= 0; at++) {
      int digit = Character.digit(data[at], base);
      if (Long.compareUnsigned(value, Long.divideUnsigned(limit - digit, base)) > 0) {
        call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DECIMAL", Strings.excerpt(text));
        return negative && !signed ? 0 : limit;
      }
      value = value * base + digit;
    }
    if (at == first) {
      call.warn(ErrorCode.TRUNCATED_WRONG_VALUE, "DECIMAL", Strings.excerpt(text));
    }
    return negative ? -value : value;
  }

  @Scalar(
      name = "format",
      args = {DECIMAL, COUNT, TEXT},
      returns = Returns.WORD,
      mayFail = true)
  public static Slice formatDecimal(Call call, BigDecimal value, long digits, Slice locale) {
    return grouped(
        call, value.setScale(scale(digits), RoundingMode.HALF_UP), false, locale(call, locale));
  }

  @Scalar(
      name = "format",
      args = {DOUBLE, COUNT, TEXT},
      returns = Returns.WORD,
      mayFail = true)
  public static Slice formatDouble(Call call, double value, long digits, Slice locale) {
    double rounded = Rounding.toDigits(value, scale(digits), false);
    return grouped(
        call,
        Doubles.toDecimal(rounded).setScale(scale(digits), RoundingMode.HALF_EVEN),
        value < 0,
        locale(call, locale));
  }

  private static int scale(long digits) {
    return (int) Math.max(0, Math.min(SqlType.MAX_DECIMAL_SCALE, digits));
  }

  private static SqlLocale locale(Call call, Slice name) {
    if (call.state() instanceof SqlLocale known
        && call.expression().arguments().get(2) instanceof Constant) {
      return known;
    }
    SqlLocale named = SqlLocale.find(name);
    if (named == null) {
      call.context().report(Warning.Level.WARNING, ErrorCode.UNKNOWN_LOCALE, Strings.excerpt(name));
      return SqlLocale.EN_US;
    }
    call.setState(named);
    return named;
  }

  private static Slice grouped(Call call, BigDecimal value, boolean negative, SqlLocale locale) {
    ByteBuilder out = negative || value.signum() < 0 ? call.buffer().append('-') : call.buffer();
    String digits = value.abs().toPlainString();
    int point = value.scale() == 0 ? digits.length() : digits.indexOf('.');
    for (int i = 0; i < digits.length(); i++) {
      if (i > 0 && locale.separatesAt(point - i)) {
        out.append(locale.separator().charAt(0));
      }
      out.append(i == point ? locale.point().charAt(0) : digits.charAt(i));
    }
    return out.slice();
  }
}
