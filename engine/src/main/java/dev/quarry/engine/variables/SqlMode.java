package dev.quarry.engine.variables;

import dev.quarry.types.error.SqlException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of {@code sql_mode}, in the order in which MySQL lists them. */
public enum SqlMode {
  PIPES_AS_CONCAT,
  ANSI_QUOTES,
  IGNORE_SPACE,
  ONLY_FULL_GROUP_BY,
  NO_DIR_IN_CREATE,
  NO_AUTO_VALUE_ON_ZERO,
  NO_BACKSLASH_ESCAPES,
  STRICT_TRANS_TABLES,
  STRICT_ALL_TABLES,
  NO_ZERO_IN_DATE,
  NO_ZERO_DATE,
  ERROR_FOR_DIVISION_BY_ZERO,
  NO_ENGINE_SUBSTITUTION;

  static final String DEFAULT =
      format(
          EnumSet.of(
              ONLY_FULL_GROUP_BY,
              STRICT_TRANS_TABLES,
              NO_ZERO_IN_DATE,
              NO_ZERO_DATE,
              ERROR_FOR_DIVISION_BY_ZERO,
              NO_ENGINE_SUBSTITUTION));

  private static final Set<String> REFUSED =
      Set.of(
          "ALLOW_INVALID_DATES",
          "ANSI",
          "HIGH_NOT_PRECEDENCE",
          "NO_UNSIGNED_SUBTRACTION",
          "PAD_CHAR_TO_FULL_LENGTH",
          "REAL_AS_FLOAT",
          "TIME_TRUNCATE_FRACTIONAL",
          "TRADITIONAL");

  static Set<SqlMode> parse(String list) {
    Set<SqlMode> modes = EnumSet.noneOf(SqlMode.class);
    for (String item : Domain.items(list)) {
      if (REFUSED.contains(item)) {
        throw SqlException.notSupported("sql_mode " + item);
      }
      modes.add(
          Stream.of(values())
              .filter(mode -> mode.name().equals(item))
              .findAny()
              .orElseThrow(() -> Domain.wrongValue(SystemVariable.SQL_MODE, item)));
    }
    return modes;
  }

  static String format(Set<SqlMode> modes) {
    return modes.stream().map(Enum::name).collect(Collectors.joining(","));
  }
}
