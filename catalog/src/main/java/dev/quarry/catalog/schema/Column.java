package dev.quarry.catalog.schema;

import dev.quarry.types.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id tags the column's values in stored rows, and is never reused within its table
 * @param defaultSql the default as canonical SQL. Without one, a nullable column defaults to NULL
 *     and any other must be given a value
 */
public record Column(
    int id,
    String name,
    SqlType type,
    boolean nullable,
    @Nullable String defaultSql,
    boolean autoIncrement,
    String comment) {

  /** The hidden clustered key of a table that has no primary key. SQL cannot name it. */
  public static final Column ROW_ID = of(0, "_row_id", SqlType.BIGINT, false);

  /** A column with no default or other attribute. */
  public static Column of(int id, String name, SqlType type, boolean nullable) {
    return new Column(id, name, type, nullable, null, false, "");
  }

  public boolean isRowId() {
    return id == ROW_ID.id;
  }
}
