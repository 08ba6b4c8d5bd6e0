package dev.quarry.engine.variables;

import com.google.common.base.Splitter;
import com.google.common.primitives.UnsignedLongs;
import dev.quarry.expression.function.encoding.CipherMode;
import dev.quarry.parser.StorageEngines;
import dev.quarry.planner.Optimization;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.SqlLocale;
import dev.quarry.types.time.TimeZones;
import dev.quarry.types.time.Times;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that a system variable can take, and their canonical spelling. */
enum Domain {
  READ_ONLY,
  FIXED,
  FIXED_SWITCH,
  SWITCH,
  SECONDS,
  FRACTIONAL_SECONDS,
  /** A switch that reads as ON or OFF. */
  WORD_SWITCH,
  RECURSION_DEPTH,
  ID_SERIES,
  ROW_COUNT,
  /** Zero stands for none. */
  QUOTA,
  POSITIVE,
  PACKET_SIZE,
  TEXT,
  WEEK_MODE,
  FRACTION_DIGITS,
  LOCALE,
  CIPHER_MODE,
  ENGINE,
  RESULT_LENGTH,
  CHARACTER_SET,
  COLLATION,
  ISOLATION,
  LOG_FLUSH,
  OPTIMIZATIONS,
  SQL_MODE,
  MOMENT,
  TIME_ZONE;

  private static final long MAX_SECONDS = 1L << 30;
  private static final long SECONDS_OF_A_YEAR = 31_536_000;
  private static final List<String> ISOLATION_LEVELS =
      List.of("READ-UNCOMMITTED", "READ-COMMITTED", "REPEATABLE-READ", "SERIALIZABLE");

  Object accept(SystemVariable variable, @Nullable Object value) {
    Object accepted = value == null ? null : canonical(variable, value);
    if (accepted == null) {
      throw wrongValue(variable, Objects.toString(value, "NULL"));
    }
    if ((this == FIXED || this == FIXED_SWITCH)
        && !accepted.toString().equalsIgnoreCase(variable.defaultValue().toString())) {
      throw SqlException.notSupported(variable.sqlName() + " = " + value);
    }
    return this == FIXED ? variable.defaultValue() : accepted;
  }

  private @Nullable Object canonical(SystemVariable variable, Object value) {
    String text = value.toString();
    return switch (this) {
      case READ_ONLY ->
          throw new SqlException(ErrorCode.WRONG_VARIABLE_USE, variable.sqlName(), "read only");
      case FIXED -> value;
      case SWITCH, FIXED_SWITCH ->
          switch (text.toUpperCase(Locale.ROOT)) {
            case "1", "ON", "TRUE" -> 1L;
            case "0", "OFF", "FALSE" -> 0L;
            default -> null;
          };
      case SECONDS -> Math.max(1, Math.min(MAX_SECONDS, integer(variable, value)));
      case FRACTIONAL_SECONDS ->
          String.format(
              Locale.ROOT,
              "%.6f",
              Math.max(0, Math.min(SECONDS_OF_A_YEAR, number(variable, value))));
      case QUOTA -> integer(variable, value) < 0 ? null : value;
      case WORD_SWITCH -> SWITCH.accept(variable, value).equals(1L) ? "ON" : "OFF";
      case RECURSION_DEPTH -> Math.max(0, Math.min(255, integer(variable, value)));
      case ENGINE -> {
        String engine = StorageEngines.find(text);
        if (engine == null) {
          throw new SqlException(ErrorCode.UNKNOWN_ENGINE, text);
        }
        yield engine;
      }
      case POSITIVE -> Math.max(1, integer(variable, value));
      case PACKET_SIZE ->
          Math.max(1024, Math.min(1L << 30, integer(variable, value))) / 1024 * 1024;
      case TEXT -> text;
      case LOG_FLUSH -> Math.max(0, Math.min(2, integer(variable, value)));
      case ID_SERIES -> Math.max(1, Math.min(0xFFFF, integer(variable, value)));
      case WEEK_MODE -> Math.max(0, Math.min(7, integer(variable, value)));
      case FRACTION_DIGITS ->
          Math.max(0, Math.min(SqlType.MAX_DECIMAL_SCALE, integer(variable, value)));
      case LOCALE -> locale(value).name();
      case CIPHER_MODE -> Objects.toString(CipherMode.find(value), null);
      case ROW_COUNT -> integer(variable, value);
      case CHARACTER_SET -> {
        CharacterSet set =
            value instanceof Long id
                ? numbered(id, ErrorCode.UNKNOWN_CHARACTER_SET).characterSet()
                : CharacterSet.named(text);
        yield variable == SystemVariable.CHARACTER_SET_CLIENT && set.minBytes() > 1
            ? null
            : set.sqlName();
      }
      case RESULT_LENGTH -> UnsignedLongs.max(4, integer(variable, value));
      case COLLATION ->
          (value instanceof Long id
                  ? numbered(id, ErrorCode.UNKNOWN_COLLATION)
                  : Collation.named(text))
              .sqlName();
      case ISOLATION ->
          value instanceof Long number && number >= 0 && number < ISOLATION_LEVELS.size()
              ? ISOLATION_LEVELS.get(number.intValue())
              : isolation(text.toUpperCase(Locale.ROOT));
      case OPTIMIZATIONS ->
          optimizations(text).stream().map(Enum::name).collect(Collectors.joining(","));
      case SQL_MODE -> value.equals(0L) ? "" : SqlMode.format(SqlMode.parse(text));
      case MOMENT -> moment(variable, value);
      case TIME_ZONE -> {
        zone(text);
        yield text.equalsIgnoreCase(TimeZones.SYSTEM) ? TimeZones.SYSTEM : text;
      }
    };
  }

  static SqlException wrongValue(SystemVariable variable, String value) {
    return new SqlException(ErrorCode.WRONG_VALUE_FOR_VARIABLE, variable.sqlName(), value);
  }

  private static long integer(SystemVariable variable, Object value) {
    if (value instanceof Long number) {
      return number;
    }
    throw new SqlException(ErrorCode.WRONG_TYPE_FOR_VARIABLE, variable.sqlName());
  }

  private static @Nullable String isolation(String level) {

    return ISOLATION_LEVELS.contains(level) ? level : null;
  }

  static Iterable<String> items(String list) {
    return Splitter.on(',').trimResults().omitEmptyStrings().split(list.toUpperCase(Locale.ROOT));
  }

  static Set<Optimization> optimizations(String list) {
    Set<Optimization> named = EnumSet.noneOf(Optimization.class);
    for (String item : items(list)) {
      List<Optimization> found =
          Stream.of(Optimization.values())
              .filter(each -> item.equals("ALL") || each.name().equals(item))
              .toList();
      if (found.isEmpty()) {
        throw wrongValue(SystemVariable.QUARRY_DISABLED_OPTIMIZATIONS, item);
      }
      named.addAll(found);
    }
    return named;
  }

  private static double number(SystemVariable variable, Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw new SqlException(ErrorCode.WRONG_TYPE_FOR_VARIABLE, variable.sqlName());
  }

  private static @Nullable Long moment(SystemVariable variable, Object value) {
    double seconds = number(variable, value);
    return seconds == 0 || (seconds >= 1 && seconds <= Integer.MAX_VALUE)
        ? Math.round(seconds * Times.SECOND)
        : null;
  }

  static ZoneId zone(String name) {
    ZoneId zone = TimeZones.byName(name);
    if (zone == null) {
      throw new SqlException(ErrorCode.UNKNOWN_TIME_ZONE, name);
    }
    return zone;
  }

  static SqlLocale locale(Object nameOrNumber) {
    SqlLocale locale = SqlLocale.find(nameOrNumber);
    if (locale == null) {
      throw new SqlException(ErrorCode.UNKNOWN_LOCALE, nameOrNumber);
    }
    return locale;
  }

  private static Collation numbered(long id, ErrorCode unknown) {
    Collation collation = id == (int) id ? Collation.byId((int) id) : null;
    if (collation == null) {
      throw new SqlException(unknown, id);
    }
    return collation;
  }
}
