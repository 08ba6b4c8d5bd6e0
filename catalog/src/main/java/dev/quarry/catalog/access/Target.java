package dev.quarry.catalog.access;

import java.util.Comparator;
import java.util.Locale;

/**
 * What a privilege is on. The parts below its level are empty.
 *
 * @param database in a grant on a whole database, a pattern as LIKE takes it
 * @param column in lower case
 */
public record Target(String database, String table, String column) implements Comparable<Target> {
  public static final Target SERVER = new Target("", "", "");

  private static final Comparator<Target> ORDER =
      Comparator.comparing((Target target) -> !target.table.isEmpty())
          .thenComparing(Target::database)
          .thenComparing(Target::table)
          .thenComparing(Target::column);

  /** From the widest to the narrowest. */
  public enum Level {
    SERVER,
    DATABASE,
    TABLE,
    COLUMN
  }

  public Target {
    column = column.toLowerCase(Locale.ROOT);
  }

  public static Target of(String database) {
    return new Target(database, "", "");
  }

  public static Target of(String database, String table) {
    return new Target(database, table, "");
  }

  public Target withColumn(String name) {
    return new Target(database, table, name);
  }

  public Level level() {
    if (table.isEmpty()) {
      return database.isEmpty() ? Level.SERVER : Level.DATABASE;
    }
    return column.isEmpty() ? Level.TABLE : Level.COLUMN;
  }

  /** Whether it is a table, or one of that table's columns. */
  public boolean isWithin(Target other) {
    return database.equals(other.database) && table.equals(other.table);
  }

  @Override
  public int compareTo(Target other) {
    return ORDER.compare(this, other);
  }
}
