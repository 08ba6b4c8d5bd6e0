package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import dev.quarry.types.file.DateOrder;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people write them, and holds the last one. */
final class DateCell {
  private static final int MAX_LENGTH = 64;
  private static final int ISO_DATE_LENGTH = 10;
  private static final int ISO_DATE_TIME_LENGTH = 19;

  private static final String CLOCK =
      "(?<hour>\\d{1,3}):(?<minute>[0-5]\\d)(?::(?<second>[0-5]\\d)(?:[.,](?<fraction>\\d{1,6})0*)?)?\\h?(?<half>[ap]m)?";
  private static final Pattern TIME = Pattern.compile("(?i)(?<minus>-)?" + CLOCK);
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?<a>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<by>[-/.]|\\.? )(?<b>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?<then>[-/.]|[.,]? )(?<c>\\d{1,4})(?:(?:t|,? )"
              + CLOCK
              + " ?(?<zone>z|utc|gmt|[-+](?:0\\d|1[0-4])(?::?[0-5]\\d)?)?)?");

  /** The three parts of the date, as they were written. */
  private int first;

  private int second;
  private int third;

  /** Null unless the text itself settles it. */
  private @Nullable DateOrder ownOrder;

  /** Whether the month is in the middle, being a name or coming between points. */
  private boolean monthInMiddle;

  private long zoneOffset;

  boolean shortYear;
  boolean hasTime;
  boolean hasZone;
  long time;
  int fractionDigits;

  /**
   * Returns whether the text has the form of a date. {@link #value} tells whether there is such a
   * day.
   */
  boolean read(char[] text, int start, int end) {
    shortYear = false;
    hasZone = false;
    zoneOffset = 0;
    fractionDigits = 0;
    time = 0;
    return readIso(text, start, end)
        || (end - start <= MAX_LENGTH && readSpelled(new String(text, start, end - start)));
  }

  /** Whether the text is a day that exists, in ISO's form. */
  static boolean isPlainDate(char[] text, int start, int end) {
    if (end - start != ISO_DATE_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
      return false;
    }
    int century = pair(text, start);
    int year = pair(text, start + 2);
    int month = pair(text, start + 5);
    int day = pair(text, start + 8);
    return (century | year) >= 0
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Dates.daysInMonth(century * 100 + year, month));
  }

  private boolean readIso(char[] text, int start, int end) {
    hasTime = end - start >= ISO_DATE_TIME_LENGTH;
    if ((!hasTime && end - start != ISO_DATE_LENGTH)
        || text[start + 4] != '-'
        || text[start + 7] != '-') {
      return false;
    }
    int century = pair(text, start);
    int year = pair(text, start + 2);
    first = century * 100 + year;
    second = pair(text, start + 5);
    third = pair(text, start + 8);
    ownOrder = DateOrder.YMD;
    return (century | year | second | third) >= 0
        && (!hasTime || readIsoTime(text, start + ISO_DATE_LENGTH, end));
  }

  private boolean readIsoTime(char[] text, int start, int end) {
    int hour = pair(text, start + 1);
    int minute = pair(text, start + 4);
    int seconds = pair(text, start + 7);
    if ((text[start] != ' ' && text[start] != 'T')
        || text[start + 3] != ':'
        || text[start + 6] != ':'
        || (hour | minute | seconds) < 0
        || minute > 59
        || seconds > 59) {
      return false;
    }
    int at = start + 9;
    long fraction = 0;
    if (at + 1 < end && text[at] == '.') {
      for (at++;
          at < end && Ascii.isDigit(text[at]) && fractionDigits < Times.MAX_FRACTION_DIGITS;
          at++, fractionDigits++) {
        fraction = fraction * 10 + text[at] - '0';
      }
    }
    time =
        Times.of(
            hour,
            minute,
            seconds,
            fraction * Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - fractionDigits));
    hasZone = at + 1 == end && text[at] == 'Z';
    return hasZone || at == end;
  }

  /** The number of two digits, or a negative one. */
  private static int pair(char[] text, int at) {
    char tens = (char) (text[at] - '0');
    char ones = (char) (text[at + 1] - '0');
    return tens <= 9 && ones <= 9 ? tens * 10 + ones : -1;
  }

  private boolean readSpelled(String text) {
    Matcher parts = DATE.matcher(text);
    if (!parts.matches()) {
      return false;
    }
    String a = parts.group("a");
    String b = parts.group("b");
    String c = parts.group("c");
    String by = parts.group("by");
    boolean nameFirst = !Ascii.isDigit(a.charAt(0));
    boolean nameSecond = !Ascii.isDigit(b.charAt(0));
    boolean yearFirst = !nameFirst && a.length() == 4;
    first = nameFirst ? month(a) : Integer.parseInt(a);
    second = nameSecond ? month(b) : Integer.parseInt(b);
    third = Integer.parseInt(c);
    shortYear = !yearFirst && c.length() == 2;
    monthInMiddle = nameSecond || by.startsWith(".");
    ownOrder =
        yearFirst
            ? DateOrder.YMD
            : nameFirst ? DateOrder.MDY : monthInMiddle && !shortYear ? DateOrder.DMY : null;
    boolean wellFormed =
        (nameFirst || nameSecond)
            ? nameFirst != nameSecond
            // 1.2.10 is a version.
            : by.equals(parts.group("then"))
                && !by.equals(" ")
                && !(shortYear && monthInMiddle && a.length() + b.length() < 4);
    String zone = parts.group("zone");
    hasZone = zone != null;
    zoneOffset =
        zone == null || Character.isLetter(zone.charAt(0))
            ? 0
            : ZoneOffset.of(zone).getTotalSeconds() * Times.SECOND;
    hasTime = parts.group("hour") != null;
    return wellFormed
        && (yearFirst || shortYear || c.length() == 4)
        && (!hasTime || readClock(parts));
  }

  /** From 1, or 0 if the word does not begin a month's English name. */
  private static int month(String word) {
    String start = word.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(start))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  /** Returns whether the text is a time without a date. */
  boolean readTime(char[] text, int start, int end) {
    if (end - start > MAX_LENGTH) {
      return false;
    }
    Matcher parts = TIME.matcher(new String(text, start, end - start));
    if (!parts.matches() || !readClock(parts) || time > Times.MAX) {
      return false;
    }
    time = parts.group("minus") == null ? time : -time;
    return true;
  }

  private boolean readClock(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    String fraction = requireNonNullElse(parts.group("fraction"), "");
    fractionDigits = fraction.length();
    time =
        Times.of(
            half == null ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0),
            Integer.parseInt(parts.group("minute")),
            Integer.parseInt(requireNonNullElse(parts.group("second"), "0")),
            Integer.parseInt(
                com.google.common.base.Strings.padEnd(fraction, Times.MAX_FRACTION_DIGITS, '0')));
    return half == null || hour <= 12;
  }

  /** Whether {@link #value} depends on its argument. */
  boolean needsOrder() {
    return ownOrder == null;
  }

  /** The packed date and time, in UTC if it has a zone, or {@link Dates#INVALID}. */
  long value(DateOrder assumed) {
    DateOrder order = ownOrder != null ? ownOrder : assumed;
    if (ownOrder == null
        && ((order == DateOrder.YMD && !shortYear) || (order == DateOrder.MDY && monthInMiddle))) {
      return Dates.INVALID;
    }
    int year = order == DateOrder.YMD ? first : third;
    int month = order == DateOrder.MDY ? first : second;
    int day = order == DateOrder.YMD ? third : order == DateOrder.MDY ? second : first;
    long date =
        month == 0 || day == 0 || (shortYear && year > 99)
            ? Dates.INVALID
            : Dates.checked(shortYear ? Dates.fullYear(year) : year, month, day);
    if (date == Dates.INVALID || time >= Times.DAY) {
      return Dates.INVALID;
    }
    long written = DateTimes.pack(date, time);
    return zoneOffset == 0 ? written : DateTimes.plusMicroseconds(written, -zoneOffset);
  }
}
