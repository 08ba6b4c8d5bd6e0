package dev.quarry.catalog.access;

import dev.quarry.types.ProgramKind;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a privilege is on. The parts below its level are empty.
 *
 * @param database in a grant on a whole database, a pattern as LIKE takes it
 * @param column in lower case
 * @param routine if set, the table is a routine of this kind, under its name in lower case
 */
public record Target(String database, String table, String column, @Nullable ProgramKind routine)
    implements Comparable<Target> {
  public static final Target SERVER = new Target("", "", "");

  private static final Comparator<Target> ORDER =
      Comparator.comparing((Target target) -> !target.table.isEmpty())
          .thenComparing(Target::routine, Comparator.nullsFirst(Comparator.naturalOrder()))
          .thenComparing(Target::database)
          .thenComparing(Target::table)
          .thenComparing(Target::column);

  /** From the widest to the narrowest. */
  public enum Level {
    SERVER,
    DATABASE,
    TABLE,
    COLUMN,
    ROUTINE
  }

  public Target {
    column = column.toLowerCase(Locale.ROOT);
  }

  public Target(String database, String table, String column) {
    this(database, table, column, null);
  }

  public static Target of(String database) {
    return new Target(database, "", "");
  }

  public static Target of(String database, String table) {
    return new Target(database, table, "");
  }

  public Target withColumn(String name) {
    return new Target(database, table, name, routine);
  }

  public Level level() {
    if (routine != null) {
      return Level.ROUTINE;
    } else if (table.isEmpty()) {
      return database.isEmpty() ? Level.SERVER : Level.DATABASE;
    }
    return column.isEmpty() ? Level.TABLE : Level.COLUMN;
  }

  @Override
  public int compareTo(Target other) {
    return ORDER.compare(this, other);
  }
}
