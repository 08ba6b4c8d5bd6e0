package dev.quarry.types;

import java.util.Set;

/**
 * What a client is told about one column of a result. Names that do not apply are empty.
 *
 * @param table the table's alias in the query
 */
public record ResultColumn(
    String label,
    SqlType type,
    boolean nullable,
    String database,
    String table,
    String originalTable,
    String originalName,
    Set<Trait> traits) {
  /** What the table's definition says about the column. */
  public enum Trait {
    PRIMARY_KEY,
    UNIQUE_KEY,
    MULTIPLE_KEY,
    AUTO_INCREMENT
  }

  /** A column that comes from no table. */
  public static ResultColumn computed(String label, SqlType type, boolean nullable) {
    return new ResultColumn(label, type, nullable, "", "", "", "", Set.of());
  }
}
