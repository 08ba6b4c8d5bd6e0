package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Column;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** MySQL's rules for the names of schema objects. */
public final class Names {
  private static final int MAX_LENGTH = 64;

  private Names() {}

  static boolean isValid(String name) {
    return name.length() <= MAX_LENGTH
        && !name.isEmpty()
        && !name.endsWith(" ")
        && name.indexOf(0) < 0;
  }

  public static void check(String name, ErrorCode whenWrong) {
    if (!isValid(name)) {
      throw new SqlException(
          name.length() > MAX_LENGTH ? ErrorCode.IDENTIFIER_TOO_LONG : whenWrong, name);
    }
  }

  public static void checkColumns(List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      check(name, ErrorCode.WRONG_COLUMN_NAME);
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw new SqlException(ErrorCode.DUPLICATE_FIELD_NAME, name);
      }
    }
  }

  /** The name of a constraint may be anything that is not too long. */
  public static void checkLength(String name) {
    if (name.length() > MAX_LENGTH) {
      throw new SqlException(ErrorCode.IDENTIFIER_TOO_LONG, name);
    }
  }

  /** For a name whose length MySQL reports with the same error as any other fault. */
  public static void require(String name, ErrorCode whenWrong) {
    if (!isValid(name)) {
      throw new SqlException(whenWrong, name);
    }
  }

  /** As much of a made-up name as fits. */
  static String cut(String name) {
    return name.substring(0, Math.min(name.length(), MAX_LENGTH));
  }

  /** A column's name in the case that its definition has, if it is among them. */
  public static String asDeclared(String name, List<Column> columns) {
    return columns.stream().map(Column::name).filter(name::equalsIgnoreCase).findAny().orElse(name);
  }
}
