package dev.quarry.catalog.schema;

import com.google.protobuf.ByteString;
import dev.quarry.types.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id tags the column's values in stored rows, and is never reused within its table
 * @param defaultSql the default as canonical SQL, in parentheses if it is an expression. Without
 *     one, a nullable column defaults to NULL and any other must be given a value
 * @param updatesToNow whether it is ON UPDATE CURRENT_TIMESTAMP
 * @param backfill the encoded value that it has in rows which were written before it was added
 */
public record Column(
    int id,
    String name,
    SqlType type,
    boolean nullable,
    @Nullable String defaultSql,
    boolean autoIncrement,
    String comment,
    boolean updatesToNow,
    @Nullable Formula generation,
    Visibility visibility,
    ByteString backfill) {
  /** The hidden clustered key of a table that has no primary key. SQL cannot name it. */
  public static final Column ROW_ID = of(0, "_row_id", SqlType.BIGINT, false);

  /**
   * How a generated column is computed. Its values are kept in the row even if it is declared
   * VIRTUAL.
   */
  public record Formula(String sql, boolean declaredStored) {}

  /** Where a column shows. */
  public enum Visibility {
    VISIBLE,
    /** Only where it is named. */
    INVISIBLE,
    /** Nowhere: it holds the values of an index's expression. */
    HIDDEN
  }

  public Column(
      int id,
      String name,
      SqlType type,
      boolean nullable,
      @Nullable String defaultSql,
      boolean autoIncrement,
      String comment) {
    this(
        id,
        name,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        false,
        null,
        Visibility.VISIBLE,
        ByteString.EMPTY);
  }

  /** A column with no default or other attribute. */
  public static Column of(int id, String name, SqlType type, boolean nullable) {
    return new Column(id, name, type, nullable, null, false, "");
  }

  public boolean isRowId() {
    return id == ROW_ID.id;
  }

  public boolean isVisible() {
    return visibility == Visibility.VISIBLE;
  }

  public boolean isHidden() {
    return visibility == Visibility.HIDDEN;
  }

  public boolean isVirtual() {
    return generation != null && !generation.declaredStored;
  }

  public boolean hasExpressionDefault() {
    return defaultSql != null && defaultSql.startsWith("(");
  }

  public Column withName(String newName) {
    return new Column(
        id,
        newName,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        visibility,
        backfill);
  }

  public Column withType(SqlType newType, boolean isNullable) {
    return new Column(
        id,
        name,
        newType,
        isNullable,
        defaultSql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        visibility,
        backfill);
  }

  public Column withDefault(@Nullable String sql) {
    return new Column(
        id,
        name,
        type,
        nullable,
        sql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        visibility,
        backfill);
  }

  public Column withComputation(boolean isUpdatedToNow, @Nullable Formula newGeneration) {
    return new Column(
        id,
        name,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        isUpdatedToNow,
        newGeneration,
        visibility,
        backfill);
  }

  public Column withVisibility(Visibility newVisibility) {
    return new Column(
        id,
        name,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        newVisibility,
        backfill);
  }

  public Column withBackfill(byte[] value) {
    return new Column(
        id,
        name,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        visibility,
        ByteString.copyFrom(value));
  }

  /** This definition, for the values that are stored under another column. */
  public Column replacing(Column old) {
    return new Column(
        old.id,
        name,
        type,
        nullable,
        defaultSql,
        autoIncrement,
        comment,
        updatesToNow,
        generation,
        visibility,
        old.backfill);
  }
}
