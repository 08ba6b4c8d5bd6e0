package dev.quarry.types.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in the loose forms that MySQL accepts. */
public final class TemporalParser {
  private static final int DATE_LENGTH = "YYYY-MM-DD".length();
  private static final int DATE_TIME_LENGTH = "YYYY-MM-DD hh:mm:ss".length();
  private static final int FIELDS = 6;
  private static final int DATE_FIELDS = 3;

  /** Larger than any valid field, and small enough to compute with. */
  private static final int TOO_LARGE = 100_000_000;

  /**
   * What a text said.
   *
   * @param value a packed DATETIME, whose month and day may be zero or not match, or a TIME
   * @param hasTime whether there was more than a date
   * @param truncated whether something was left unread, or a TIME was cut to its range
   * @param offset the time zone that followed a DATETIME
   */
  public record Parsed(
      long value,
      boolean hasTime,
      int fractionDigits,
      boolean truncated,
      @Nullable ZoneOffset offset) {
    public Parsed withValue(long newValue) {
      return new Parsed(newValue, hasTime, fractionDigits, truncated, null);
    }
  }

  private final byte[] text;
  private final int end;
  private int position;
  private int fractionDigits;

  /** False where only punctuation follows the third field, as in the TIME {@code 10:11:12.13}. */
  private boolean timeStandsApart;

  private TemporalParser(Slice source) {
    text = source.data();
    end = source.end();
    position = Ascii.skipWhiteSpace(text, source.start(), end);
  }

  /**
   * The fast path, which allocates nothing: a packed DATETIME if the text is a real day written as
   * {@code YYYY-MM-DD} or {@code YYYY-MM-DD hh:mm:ss}, else {@link Dates#INVALID}.
   */
  public static long plainDateTime(Slice source) {
    byte[] text = source.data();
    int at = source.start();
    int length = source.length();
    if ((length != DATE_LENGTH && length != DATE_TIME_LENGTH)
        || text[at + 4] != '-'
        || text[at + 7] != '-') {
      return Dates.INVALID;
    }
    int year = twoDigits(text, at) * 100 + twoDigits(text, at + 2);
    long date = Dates.checked(year, twoDigits(text, at + 5), twoDigits(text, at + 8));
    if (date == Dates.INVALID || !Dates.isComplete(date)) {
      return Dates.INVALID;
    }
    if (length == DATE_LENGTH) {
      return DateTimes.pack(date, 0);
    }
    if (text[at + 10] != ' ' || text[at + 13] != ':' || text[at + 16] != ':') {
      return Dates.INVALID;
    }
    return withTime(
        date, twoDigits(text, at + 11), twoDigits(text, at + 14), twoDigits(text, at + 17));
  }

  private static int twoDigits(byte[] text, int at) {
    boolean valid = Ascii.isDigit(text[at]) && Ascii.isDigit(text[at + 1]);
    return valid ? (text[at] - '0') * 10 + text[at + 1] - '0' : Dates.MAX_YEAR + 1;
  }

  private static long withTime(long date, int hour, int minute, int second) {
    if (date == Dates.INVALID || hour > 23 || minute > 59 || second > 59) {
      return Dates.INVALID;
    }
    return DateTimes.pack(date, Times.of(hour, minute, second, 0));
  }

  /** A date with an optional time, or null if the text is not one. */
  public static @Nullable Parsed dateTime(Slice source) {
    return new TemporalParser(source).readDateTime();
  }

  /** A TIME, or the time of day of a whole DATETIME; null if the text is neither. */
  public static @Nullable Parsed time(Slice source) {
    Parsed whole = wholeDateTime(source);
    return whole != null
        ? whole.withValue(DateTimes.time(whole.value()))
        : new TemporalParser(source).readTime();
  }

  /** The text of a literal, which must be just what its kind says: DATE, TIME or DATETIME. */
  public static @Nullable Parsed literal(TypeKind kind, Slice source) {
    Parsed parsed = kind == TypeKind.TIME ? time(source) : dateTime(source);
    if (parsed == null || parsed.truncated()) {
      return null;
    }
    boolean suits =
        kind == TypeKind.TIME
            ? !hasDateAndTime(source)
            : parsed.hasTime() == (kind == TypeKind.DATETIME);
    return suits ? parsed : null;
  }

  /** Whether a text that stands where a TIME may is a whole DATETIME. */
  public static boolean hasDateAndTime(Slice source) {
    return wholeDateTime(source) != null;
  }

  private static @Nullable Parsed wholeDateTime(Slice source) {
    TemporalParser parser = new TemporalParser(source);
    Parsed whole = source.length() >= "YYMMDDhhmmss".length() ? parser.readDateTime() : null;
    return whole != null && whole.hasTime() && parser.timeStandsApart ? whole : null;
  }

  /** A packed DATETIME from a number such as YYMMDD or YYYYMMDDhhmmss, or {@link Dates#INVALID}. */
  public static long dateTimeOfNumber(long number) {
    if (number < 0 || number > 9999_12_31_235959L) {
      return Dates.INVALID;
    }
    boolean hasTime = number > 9999_12_31;
    int date = (int) (hasTime ? number / 1_000_000 : number);
    int time = (int) (hasTime ? number % 1_000_000 : 0);
    int year = date / 10_000;
    if (number != 0 && year < 100) {
      year = date < 101 ? TOO_LARGE : Dates.fullYear(year);
    }
    return withTime(
        Dates.loose(year, date / 100 % 100, date % 100),
        time / 10_000,
        time / 100 % 100,
        time % 100);
  }

  private @Nullable Parsed readDateTime() {
    int run = position;
    while (run < end && (Ascii.isDigit(text[run]) || text[run] == 'T')) {
      run++;
    }
    int digits = run - position;
    boolean compact = digits > 4 && (run == end || text[run] == '.' || Ascii.isSpace(text[run]));
    int yearDigits = !compact ? digits : digits == 8 || digits >= 14 ? 4 : 2;
    int[] fields = new int[FIELDS];
    int count = 0;
    while (count < FIELDS && atDigit()) {
      fields[count] = readNumber(count == 0 ? yearDigits : compact ? 2 : Integer.MAX_VALUE);
      count++;
      if (count == DATE_FIELDS) {
        timeStandsApart =
            position < end
                && (Character.isLetterOrDigit(text[position]) || Ascii.isSpace(text[position]));
      }
      if ((count == DATE_FIELDS && at('T')) || (compact && count < FIELDS && at('.'))) {
        position++;
      } else if (count < FIELDS && (!compact || count == DATE_FIELDS)) {
        skipSeparators(count == DATE_FIELDS);
      }
    }
    if (count < DATE_FIELDS) {
      return null;
    }
    long fraction = count == FIELDS ? readFraction() : 0;
    boolean allZero = fraction == 0 && Arrays.equals(fields, new int[FIELDS]);
    int year = yearDigits == 2 && !allZero ? Dates.fullYear(fields[0]) : fields[0];
    long value = withTime(Dates.loose(year, fields[1], fields[2]), fields[3], fields[4], fields[5]);
    if (value != Dates.INVALID) {
      boolean carriesBadly = fraction == Times.SECOND && !Dates.isComplete(DateTimes.date(value));
      value = carriesBadly ? Dates.INVALID : DateTimes.plusMicroseconds(value, fraction);
    }
    boolean hasOffset = count == FIELDS && (at('+') || at('-'));
    ZoneOffset offset = hasOffset ? readOffset() : null;
    return value == Dates.INVALID
            || (hasOffset && (offset == null || !Dates.isComplete(DateTimes.date(value))))
        ? null
        : new Parsed(value, count > DATE_FIELDS, fractionDigits, hasRest(), offset);
  }

  private @Nullable ZoneOffset readOffset() {
    int at = position;
    position += "+hh:mm".length();
    if (position > end || text[at + 3] != ':' || twoDigits(text, at + 4) > 59) {
      return null;
    }
    int minutes = twoDigits(text, at + 1) * 60 + twoDigits(text, at + 4);
    if (minutes > TimeZones.MAX_OFFSET_MINUTES || (minutes == 0 && text[at] == '-')) {
      return null;
    }
    return ZoneOffset.ofTotalSeconds(text[at] == '+' ? 60 * minutes : -60 * minutes);
  }

  private void skipSeparators(boolean spaceAllowed) {
    while (position < end
        && (isPunctuation(text[position]) || (spaceAllowed && Ascii.isSpace(text[position])))) {
      position++;
    }
  }

  private static boolean isPunctuation(byte unit) {
    return unit > ' ' && unit <= '~' && !Character.isLetterOrDigit(unit);
  }

  private @Nullable Parsed readTime() {
    boolean negative = at('-');
    if (negative) {
      position++;
    }
    if (!atDigit() && !at('.') && !at(':')) {
      return null;
    }
    int first = position;
    long hours = readNumber(Integer.MAX_VALUE);
    if (hours == TOO_LARGE
        && Double.parseDouble(new String(text, first, position - first, UTF_8)) >= 0x1p32) {
      return null;
    }
    long minutes = 0;
    long seconds = 0;
    int afterSpaces = Ascii.skipWhiteSpace(text, position, end);
    boolean hasDays =
        afterSpaces > position && afterSpaces + 1 < end && Ascii.isDigit(text[afterSpaces]);
    if (hasDays) {
      position = afterSpaces;
      hours = hours * 24 + readNumber(Integer.MAX_VALUE);
    }
    if (takeColon()) {
      minutes = readNumber(Integer.MAX_VALUE);
      seconds = takeColon() ? readNumber(Integer.MAX_VALUE) : 0;
    } else if (!hasDays) {
      seconds = hours % 100;
      minutes = hours / 100 % 100;
      hours /= 10_000;
    }
    if (minutes > 59 || seconds > 59) {
      return null;
    }
    long time = Times.of(Math.min(hours, TOO_LARGE), minutes, seconds, readFraction());
    long clamped = Math.min(time, Times.MAX);
    return new Parsed(
        negative ? -clamped : clamped, true, fractionDigits, clamped != time || hasRest(), null);
  }

  private boolean takeColon() {
    boolean found = at(':') && position + 1 < end && Ascii.isDigit(text[position + 1]);
    if (found) {
      position++;
    }
    return found;
  }

  /** Microseconds, rounded by the seventh digit. */
  private long readFraction() {
    if (!at('.')) {
      return 0;
    }
    int start = ++position;
    long value = readNumber(Times.MAX_FRACTION_DIGITS);
    fractionDigits = position - start;
    boolean roundUp = atDigit() && text[position] >= '5';
    readNumber(Integer.MAX_VALUE);
    return value * Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - fractionDigits)
        + (roundUp ? 1 : 0);
  }

  private int readNumber(int maxDigits) {
    int value = 0;
    for (int digits = 0; digits < maxDigits && atDigit(); digits++) {
      value = Math.min(TOO_LARGE, value * 10 + text[position++] - '0');
    }
    return value;
  }

  private boolean at(char expected) {
    return position < end && text[position] == expected;
  }

  private boolean atDigit() {
    return position < end && Ascii.isDigit(text[position]);
  }

  private boolean hasRest() {
    return Ascii.skipWhiteSpace(text, position, end) < end;
  }
}
