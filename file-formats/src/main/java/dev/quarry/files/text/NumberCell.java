package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.quarry.types.number.Decimals;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them, and holds the last one. */
final class NumberCell {
  /** A longer one is no number that a column can hold. */
  private static final int MAX_LENGTH = 128;

  /** With a plus sign and this many digits, it is more likely a telephone number. */
  private static final int TELEPHONE_DIGITS = 7;

  private static final Pattern WITH_POINT = spelling('.', ',');
  private static final Pattern WITH_COMMA = spelling(',', '.');

  /** The value, unless {@link #wide} has it. */
  long unscaled;

  int scale;
  int integerDigits;
  @Nullable BigDecimal wide;

  /** Whether a point or a comma is in it. */
  boolean marked;

  /** Whether a number would lose something of it, as of {@code 007}. */
  boolean isCode;

  /** A currency or percent sign, or zero. */
  char unit;

  private static Pattern spelling(char mark, char group) {
    return Pattern.compile(
        "(?<open>\\()?(?<sign>[-+])? ?(?<before>\\p{Sc})? ?(?<late>-)?(?=[%1$s]?\\d)(?<whole>[1-9]\\d{0,2}(?<by>[%2$s '’])(?:\\d{3}\\k<by>)*\\d{3}|[1-9]\\d?(?:[%2$s]\\d\\d)+[%2$s]\\d{3}|\\d*)(?:[%1$s](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d{1,3})? ?(?<after>[\\p{Sc}%%])?(?<minus>-)?(?<close>\\))?"
            .formatted(mark, group));
  }

  /** Returns whether the text is a number with that decimal mark. */
  boolean read(char[] text, int start, int end, char mark) {
    return readPlain(text, start, end, mark) || readSpelled(text, start, end, mark);
  }

  static int endOfDigits(char[] text, int start, int end) {
    int at = start;
    while (at < end && (char) (text[at] - '0') <= 9) {
      at++;
    }
    return at;
  }

  private boolean readPlain(char[] text, int start, int end, char mark) {
    int first = text[start] == '-' ? start + 1 : start;
    if (end - first > Decimals.LONG_DIGITS) {
      return false;
    }
    long value = 0;
    int point = end;
    for (int i = first; i < end; i++) {
      char digit = (char) (text[i] - '0');
      if (digit <= 9) {
        value = value * 10 + digit;
      } else if (text[i] == mark && point == end && i + 1 < end) {
        point = i;
      } else {
        return false;
      }
    }
    unscaled = first > start ? -value : value;
    marked = point < end;
    scale = marked ? end - point - 1 : 0;
    integerDigits = point - first;
    isCode = integerDigits > 1 && text[first] == '0';
    wide = null;
    unit = 0;
    return first < end;
  }

  private boolean readSpelled(char[] text, int start, int end, char mark) {
    if (end - start > MAX_LENGTH) {
      return false;
    }
    String plain = inAscii(text, start, end);
    Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(plain);
    if (!parts.matches() || (parts.start("open") < 0) != (parts.start("close") < 0)) {
      return false;
    }
    String signs = joined(parts, "open", "sign", "late", "minus");
    String units = joined(parts, "before", "after");
    if (signs.length() > 1 || units.length() > 1) {
      return false;
    }
    String whole = CharMatcher.inRange('0', '9').retainFrom(parts.group("whole"));
    String exponent = joined(parts, "exponent");
    BigDecimal value = new BigDecimal("0" + whole + "." + joined(parts, "fraction") + exponent);
    value = units.equals("%") ? value.movePointLeft(2) : value;
    wide = signs.isEmpty() || signs.equals("+") ? value : value.negate();
    scale = Math.max(0, value.scale());
    integerDigits = Math.max(0, value.precision() - value.scale());
    unit = units.isEmpty() ? 0 : units.charAt(0);
    marked = plain.indexOf('.') >= 0 || plain.indexOf(',') >= 0;
    isCode =
        (whole.length() > 1 && whole.charAt(0) == '0')
            || (!marked
                && ((signs.equals("+") && whole.length() >= TELEPHONE_DIGITS)
                    || exponent.matches("E\\d+")));
    return true;
  }

  private static String joined(Matcher parts, String... groups) {
    StringBuilder text = new StringBuilder();
    for (String group : groups) {
      text.append(requireNonNullElse(parts.group(group), ""));
    }
    return text.toString();
  }

  /** With plain forms for typographic minus signs, spaces and full-width digits. */
  private static String inAscii(char[] text, int start, int end) {
    char[] plain = Arrays.copyOfRange(text, start, end);
    for (int i = 0; i < plain.length; i++) {
      if (plain[i] >= '！' && plain[i] <= '～') {
        plain[i] = (char) (plain[i] - '！' + '!');
      } else if (plain[i] == '\u2212' || plain[i] == '\u2013') {
        plain[i] = '-';
      } else if (Character.isSpaceChar(plain[i])) {
        plain[i] = ' ';
      }
    }
    return new String(plain);
  }

  BigDecimal value() {
    return wide != null ? wide : BigDecimal.valueOf(unscaled, scale);
  }

  /** Whether a DOUBLE gives all its digits back. */
  boolean fitsDouble() {
    int precision = wide != null ? wide.precision() : integerDigits + scale;
    return precision <= (wide != null ? 17 : 15) && integerDigits <= 308 && scale <= 323;
  }
}
