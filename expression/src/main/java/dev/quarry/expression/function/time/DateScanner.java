package dev.quarry.expression.function.time;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.cast.TemporalReader;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.SqlLocale;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * STR_TO_DATE: reads a text by the specifiers of DATE_FORMAT. An instance is reused for each row.
 */
public final class DateScanner {
  private static final int UNSET = -1;
  private static final Slice CLOCK_12 = Slice.of("%I:%i:%S %p");
  private static final Slice CLOCK_24 = Slice.of("%H:%i:%S");

  private byte[] text = {};
  private int at;
  private int end;
  private boolean failed;
  private int year;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private long microsecond;
  private boolean twelveHours;
  private int afternoonHours;
  private int dayOfYear;
  private int weekday;
  private int week;
  private int weekSpecifier;
  private int weekYear;
  private int weekYearSpecifier;

  private DateScanner() {}

  /** The type of what a format reads. */
  public static SqlType typeOf(String format) {
    String specifiers =
        Pattern.compile("%(.)")
            .matcher(format)
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.joining());
    boolean hasDate = specifiers.matches(".*[MVUXYWabcjmvuxyw].*");
    if (!specifiers.matches(".*[HISThiklrsf].*")) {
      return SqlType.DATE;
    }
    return SqlType.time(
        hasDate ? TypeKind.DATETIME : TypeKind.TIME,
        specifiers.contains("f") ? Times.MAX_FRACTION_DIGITS : 0);
  }

  @Scalar(name = "str_to_date", returns = Returns.GIVEN, mayFail = true, mayBeNull = true)
  public static long scan(Call call, Slice text, Slice format) {
    DateScanner scanner = call.state(DateScanner.class, DateScanner::new);
    scanner.start(text);
    scanner.read(format);
    long value = scanner.value(call);
    if (value == Dates.INVALID) {
      Strings.warnOfArgument(call, "datetime", text);
      return call.nullLong();
    }
    if (Ascii.skipWhiteSpace(text.data(), scanner.at, text.end()) < text.end()) {
      call.warn(
          ErrorCode.TRUNCATED_WRONG_VALUE,
          call.resultType().kind().name().toLowerCase(Locale.ROOT),
          Strings.excerpt(text));
    }
    return value;
  }

  private void start(Slice source) {
    text = source.data();
    at = source.start();
    end = source.end();
    failed = twelveHours = false;
    year =
        month = day = hour = minute = second = afternoonHours = dayOfYear = weekYearSpecifier = 0;
    microsecond = 0;
    weekday = week = UNSET;
  }

  /** Stops at the end of the text, which leaves the remaining fields zero. */
  private void read(Slice format) {
    byte[] pattern = format.data();
    for (int i = format.start(); i < format.end() && !failed; i++) {
      at = Ascii.skipWhiteSpace(text, at, end);
      if (at == end) {
        return;
      }
      if (pattern[i] == '%' && i + 1 < format.end()) {
        field(pattern[++i]);
      } else if (!Ascii.isSpace(pattern[i])) {
        failed = text[at++] != pattern[i];
      }
    }
  }

  private void field(int specifier) {
    int start = at;
    switch (specifier) {
      case 'Y', 'y' -> {
        year = number(specifier == 'Y' ? 4 : 2);
        year = at - start <= 2 ? Dates.fullYear(year) : year;
      }
      case 'm', 'c' -> month = number(2);
      case 'M' -> month = name(SqlLocale.EN_US.months()) + 1;
      case 'b' -> month = name(SqlLocale.EN_US.shortMonths()) + 1;
      case 'd', 'e' -> day = number(2);
      case 'D' -> {
        day = number(2);
        at = Math.min(end, at + "th".length());
      }
      case 'H', 'k', 'h', 'I', 'l' -> {
        hour = number(2);
        twelveHours |= specifier != 'H' && specifier != 'k';
      }
      case 'i' -> minute = number(2);
      case 's', 'S' -> second = number(2);
      case 'f' ->
          microsecond =
              number(Times.MAX_FRACTION_DIGITS)
                  * Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - (at - start));
      case 'p' -> {
        int letter = Character.toUpperCase(text[at]);
        failed =
            !twelveHours
                || end - at < 2
                || (letter != 'A' && letter != 'P')
                || Character.toUpperCase(text[at + 1]) != 'M';
        afternoonHours = letter == 'P' ? 12 : 0;
        at += 2;
      }
      case 'W' -> weekday = name(SqlLocale.EN_US.days());
      case 'a' -> weekday = name(SqlLocale.EN_US.shortDays());
      case 'w' -> {
        int fromSunday = number(1);
        failed |= fromSunday > 6;
        weekday = (fromSunday + 6) % 7;
      }
      case 'j' -> dayOfYear = number(3);
      case 'U', 'u', 'V', 'v' -> {
        week = number(2);
        weekSpecifier = specifier;
      }
      case 'X', 'x' -> {
        weekYear = number(4);
        weekYearSpecifier = specifier;
      }
      case 'r' -> read(CLOCK_12);
      case 'T' -> read(CLOCK_24);
      case '#' -> skip(Ascii::isDigit);
      case '@' -> skip(Character::isLetter);
      case '.' -> skip(unit -> unit > ' ' && !Character.isLetterOrDigit(unit));
      default -> failed = true;
    }
  }

  private void skip(IntPredicate wanted) {
    while (at < end && wanted.test(text[at])) {
      at++;
    }
  }

  private int number(int maxDigits) {
    int start = at;
    int value = 0;
    while (at < end && at - start < maxDigits && Ascii.isDigit(text[at])) {
      value = value * 10 + text[at++] - '0';
    }
    failed |= at == start;
    return value;
  }

  /** The position of the one name that the next word is the start of. */
  private int name(List<byte[]> names) {
    int start = at;
    skip(Character::isLetter);
    int found = UNSET;
    for (int i = 0; i < names.size(); i++) {
      boolean matches = at > start && at - start <= names.get(i).length;
      for (int j = 0; matches && j < at - start; j++) {
        matches = Character.toLowerCase(names.get(i)[j]) == Character.toLowerCase(text[start + j]);
      }
      failed |= matches && found != UNSET;
      found = matches ? i : found;
    }
    failed |= found == UNSET;
    return found;
  }

  private long value(Call call) {
    if (failed
        || (twelveHours && (hour < 1 || hour > 12))
        || hour > 23
        || minute > 59
        || second > 59) {
      return Dates.INVALID;
    }
    long time =
        Times.of(twelveHours ? hour % 12 + afternoonHours : hour, minute, second, microsecond);
    TypeKind kind = call.resultType().kind();
    if (kind == TypeKind.TIME) {
      return day > 0 && call.context().has(SqlMode.NO_ZERO_IN_DATE)
          ? Dates.INVALID
          : day * Times.DAY + time;
    }
    long date =
        week != UNSET && weekday != UNSET
            ? dayOfWeek()
            : dayOfYear > 0
                ? Dates.fromDayNumber(Dates.dayNumber(Dates.pack(year, 1, 1)) + dayOfYear - 1)
                : Dates.loose(year, month, day);
    if (date == Dates.INVALID
        || !TemporalReader.isAllowed(call, date, SqlType.DATE)
        || ((Dates.year(date) == 0 || !Dates.isComplete(date))
            && call.context().has(SqlMode.NO_ZERO_DATE))) {
      return Dates.INVALID;
    }
    return kind == TypeKind.DATE ? date : DateTimes.pack(date, time);
  }

  /** %V goes with %X and %v with %x; %U and %u go with the calendar's year. */
  private long dayOfWeek() {
    int needed = weekSpecifier == 'V' ? 'X' : weekSpecifier == 'v' ? 'x' : 0;
    if (weekYearSpecifier != needed || week > 53 || (needed != 0 && week == 0)) {
      return Dates.INVALID;
    }
    boolean fromSunday = Character.isUpperCase(weekSpecifier);
    // The first week holds the year's first Sunday, or its fourth day.
    long anchor = Dates.pack(needed == 0 ? year : weekYear, 1, fromSunday ? 7 : 4);
    int shift = fromSunday ? 1 : 0;
    long firstWeek = Dates.dayNumber(anchor) - (Dates.weekday(anchor) + shift) % 7;
    return Dates.fromDayNumber(firstWeek + (week - 1) * 7L + (weekday + shift) % 7);
  }
}
