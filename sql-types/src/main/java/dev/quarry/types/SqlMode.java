package dev.quarry.types;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of {@code sql_mode}, in the order in which MySQL lists them. */
public enum SqlMode {
  REAL_AS_FLOAT,
  PIPES_AS_CONCAT,
  ANSI_QUOTES,
  IGNORE_SPACE,
  ONLY_FULL_GROUP_BY,
  NO_UNSIGNED_SUBTRACTION,
  NO_DIR_IN_CREATE,
  ANSI,
  NO_AUTO_VALUE_ON_ZERO,
  NO_BACKSLASH_ESCAPES,
  STRICT_TRANS_TABLES,
  STRICT_ALL_TABLES,
  NO_ZERO_IN_DATE,
  NO_ZERO_DATE,
  ALLOW_INVALID_DATES,
  ERROR_FOR_DIVISION_BY_ZERO,
  TRADITIONAL,
  HIGH_NOT_PRECEDENCE,
  NO_ENGINE_SUBSTITUTION,
  PAD_CHAR_TO_FULL_LENGTH,
  TIME_TRUNCATE_FRACTIONAL;

  public static final Set<SqlMode> DEFAULT =
      Sets.immutableEnumSet(
          ONLY_FULL_GROUP_BY,
          STRICT_TRANS_TABLES,
          NO_ZERO_IN_DATE,
          NO_ZERO_DATE,
          ERROR_FOR_DIVISION_BY_ZERO,
          NO_ENGINE_SUBSTITUTION);

  /** Reads names between commas, and adds the modes that ANSI and TRADITIONAL stand for. */
  public static Set<SqlMode> parse(String list) {
    Set<SqlMode> modes = EnumSet.noneOf(SqlMode.class);
    for (String item : Splitter.on(',').trimResults().omitEmptyStrings().split(list)) {
      modes.add(named(item));
    }
    if (modes.contains(ANSI)) {
      modes.addAll(EnumSet.range(REAL_AS_FLOAT, ONLY_FULL_GROUP_BY));
    }
    if (modes.contains(TRADITIONAL)) {
      modes.addAll(EnumSet.range(STRICT_TRANS_TABLES, NO_ZERO_DATE));
      modes.addAll(EnumSet.of(ERROR_FOR_DIVISION_BY_ZERO, NO_ENGINE_SUBSTITUTION));
    }
    return modes;
  }

  private static SqlMode named(String name) {

    return Stream.of(values())
        .filter(mode -> mode.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> new SqlException(ErrorCode.WRONG_VALUE_FOR_VARIABLE, "sql_mode", name));
  }

  public static String format(Set<SqlMode> modes) {
    return modes.stream().map(Enum::name).collect(Collectors.joining(","));
  }

  public static boolean isStrict(Set<SqlMode> modes) {
    return modes.contains(STRICT_TRANS_TABLES) || modes.contains(STRICT_ALL_TABLES);
  }
}
