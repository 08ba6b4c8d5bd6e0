package dev.quarry.expression.function.time;

import static dev.quarry.expression.function.Argument.DATE;
import static dev.quarry.expression.function.Argument.DATETIME;
import static dev.quarry.expression.function.Argument.LONG;
import static dev.quarry.expression.function.Argument.TEXT;
import static dev.quarry.expression.function.Argument.TIME;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.SqlLocale;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DATE_FORMAT and its kin. A last argument, where there is one, is the number of a locale. */
public final class DateFormat {

  /** The specifiers that need a real day. */
  private static final String CALENDAR_SPECIFIERS = "ajUuVvWwXx";

  /** For GET_FORMAT: by standard, the formats of DATE, TIME and DATETIME. */
  private static final Map<String, List<String>> STANDARDS =
      Map.of(
          "USA", List.of("%m.%d.%Y", "%h:%i:%s %p", "%Y-%m-%d %H.%i.%s"),
          "JIS", List.of("%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"),
          "ISO", List.of("%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"),
          "EUR", List.of("%d.%m.%Y", "%H.%i.%s", "%Y-%m-%d %H.%i.%s"),
          "INTERNAL", List.of("%Y%m%d", "%H%i%s", "%Y%m%d%H%i%s"));

  private DateFormat() {}

  @Scalar(
      name = "get_format",
      args = {TEXT, TEXT},
      returns = Returns.WORD,
      mayBeNull = true)
  public static @Nullable String standardFormat(String type, String standard) {
    List<String> formats = STANDARDS.get(standard.toUpperCase(Locale.ROOT));
    return formats == null
        ? null
        : formats.get(type.equals("DATE") ? 0 : type.equals("TIME") ? 1 : 2);
  }

  /** Declared to read its context, so that it is not folded before it may be used as a number. */
  @Scalar(
      name = "dayname",
      args = {DATE, LONG},
      returns = Returns.WORD,
      mayBeNull = true,
      readsContext = true)
  public static @Nullable Slice dayName(Call call, long date, long locale) {
    return Dates.isComplete(date)
        ? call.buffer().append(SqlLocale.of(locale).days().get(Dates.weekday(date))).slice()
        : null;
  }

  @Scalar(
      name = "monthname",
      args = {DATE, LONG},
      returns = Returns.WORD,
      mayBeNull = true)
  public static @Nullable Slice monthName(Call call, long date, long locale) {
    return Dates.month(date) != 0
        ? call.buffer().append(SqlLocale.of(locale).months().get(Dates.month(date) - 1)).slice()
        : null;
  }

  @Scalar(
      name = "time_format",
      args = {TIME, TEXT},
      returns = Returns.DESCRIPTION,
      mayBeNull = true)
  public static @Nullable Slice timeFormat(Call call, long time, Slice format) {
    return format(call, 0, time, format, SqlLocale.EN_US);
  }

  @Scalar(
      name = "date_format",
      args = {DATETIME, TEXT, LONG},
      returns = Returns.DESCRIPTION,
      mayBeNull = true)
  public static @Nullable Slice dateFormat(Call call, long dateTime, Slice format, long locale) {
    return format(
        call, DateTimes.date(dateTime), DateTimes.time(dateTime), format, SqlLocale.of(locale));
  }

  private static @Nullable Slice format(
      Call call, long date, long time, Slice format, SqlLocale names) {
    ByteBuilder out = time < 0 ? call.buffer().append('-') : call.buffer();
    int at = format.start();
    while (at < format.end()) {
      byte unit = format.data()[at++];
      if (unit != '%' || at == format.end()) {
        out.append(unit);
        continue;
      }
      byte specifier = format.data()[at++];
      boolean named = specifier == 'M' || specifier == 'b';
      if (named
          ? Dates.month(date) == 0
          : !Dates.isComplete(date) && CALENDAR_SPECIFIERS.indexOf(specifier) >= 0) {
        return null;
      }
      if (!appendDatePart(call, specifier, date, names, out)) {
        appendTimePart(specifier, time, out);
      }
    }
    return format.length() == 0 ? null : out.slice();
  }

  private static boolean appendDatePart(
      Call call, int specifier, long date, SqlLocale names, ByteBuilder out) {
    switch (specifier) {
      case 'Y' -> ValueText.appendDigits(Dates.year(date), 4, out);
      case 'y' -> ValueText.appendDigits(Dates.year(date) % 100, 2, out);
      case 'm', 'c' -> ValueText.appendDigits(Dates.month(date), specifier == 'm' ? 2 : 1, out);
      case 'd', 'e' -> ValueText.appendDigits(Dates.day(date), specifier == 'd' ? 2 : 1, out);
      case 'D' -> out.append(ordinal(Dates.day(date)).getBytes(UTF_8));
      case 'M' -> out.append(names.months().get(Dates.month(date) - 1));
      case 'b' -> out.append(names.shortMonths().get(Dates.month(date) - 1));
      case 'W' -> out.append(names.days().get(Dates.weekday(date)));
      case 'a' -> out.append(names.shortDays().get(Dates.weekday(date)));
      case 'w' -> ValueText.appendDigits((Dates.weekday(date) + 1) % 7, 1, out);
      case 'j' -> ValueText.appendDigits(Dates.dayOfYear(date), 3, out);
      case 'U', 'u', 'V', 'v' ->
          ValueText.appendDigits(
              DateParts.weekInMode(call, date, "UuVv".indexOf(specifier)), 2, out);
      case 'X', 'x' ->
          ValueText.appendDigits(Math.max(0, Weeks.year(date, specifier == 'X' ? 2 : 3)), 4, out);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void appendTimePart(int specifier, long time, ByteBuilder out) {
    int hour = Times.hour(time);
    switch (specifier) {
      case 'H', 'k' -> ValueText.appendDigits(hour, specifier == 'H' ? 2 : 1, out);
      case 'h', 'I', 'l' ->
          ValueText.appendDigits((hour + 11) % 12 + 1, specifier == 'l' ? 1 : 2, out);
      case 'i' -> ValueText.appendDigits(Times.minute(time), 2, out);
      case 's', 'S' -> ValueText.appendDigits(Times.second(time), 2, out);
      case 'f' -> ValueText.appendDigits(Times.microsecond(time), Times.MAX_FRACTION_DIGITS, out);
      case 'p' -> out.append(hour % 24 < 12 ? 'A' : 'P').append('M');
      case 'T', 'r' -> {
        String parts = specifier == 'T' ? "H:i:s" : "h:i:s p";
        for (int i = 0; i < parts.length(); i++) {
          appendTimePart(parts.charAt(i), time, out);
        }
      }
      default -> out.append(specifier);
    }
  }

  private static String ordinal(int day) {
    int last = day / 10 == 1 ? 0 : day % 10;
    return day + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
  }
}
