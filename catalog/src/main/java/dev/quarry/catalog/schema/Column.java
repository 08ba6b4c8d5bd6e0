package dev.quarry.catalog.schema;

import com.google.protobuf.ByteString;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id tags the column's values in stored rows, and is never reused within its table
 * @param defaultSql the default as canonical SQL, in parentheses if it is an expression
 * @param defaultDropped whether DROP DEFAULT has taken even the default NULL from it
 * @param updatesToNow whether it is ON UPDATE CURRENT_TIMESTAMP
 * @param backfill the encoded value that it has in rows which were written before it was added
 */
public record Column(
    int id,
    String name,
    SqlType type,
    boolean nullable,
    @Nullable String defaultSql,
    boolean defaultDropped,
    boolean autoIncrement,
    String comment,
    boolean updatesToNow,
    @Nullable Formula generation,
    Visibility visibility,
    Spelling spelling,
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

  /**
   * What its definition said that matters only to SHOW CREATE TABLE.
   *
   * @param namesCollation whether it named a character set or a collation
   * @param hints STORAGE and COLUMN_FORMAT, as they are printed
   */
  public record Spelling(boolean namesCollation, String hints) {
    public static final Spelling PLAIN = new Spelling(false, "");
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
        false,
        autoIncrement,
        comment,
        false,
        null,
        Visibility.VISIBLE,
        Spelling.PLAIN,
        ByteString.EMPTY);
  }

  /** A column with no default or other attribute. */
  public static Column of(int id, String name, SqlType type, boolean nullable) {
    return new Column(id, name, type, nullable, null, false, "");
  }

  public boolean isVisible() {
    return visibility == Visibility.VISIBLE;
  }

  public boolean isHidden() {
    return visibility == Visibility.HIDDEN;
  }

  /** Whether it holds the elements that a multi-valued index has entries for. */
  public boolean isIndexedArray() {
    return isHidden() && type.kind() == TypeKind.JSON;
  }

  public boolean isVirtual() {
    return generation != null && !generation.declaredStored;
  }

  public boolean hasExpressionDefault() {
    return defaultSql != null && defaultSql.startsWith("(");
  }

  /** Whether a write that gives it no value stores NULL. */
  public boolean defaultsToNull() {
    return nullable && defaultSql == null && !defaultDropped;
  }

  /** What it is generated from, or its default if that is an expression. */
  public @Nullable String expressionSql() {
    return generation != null ? generation.sql : hasExpressionDefault() ? defaultSql : null;
  }

  public Column withName(String newName) {
    return changed(copy -> copy.name = newName);
  }

  public Column withType(SqlType newType, boolean isNullable) {
    return changed(
        copy -> {
          copy.type = newType;
          copy.nullable = isNullable;
        });
  }

  public Column withDefault(@Nullable String sql) {
    return changed(
        copy -> {
          copy.defaultSql = sql;
          copy.defaultDropped = false;
        });
  }

  public Column withoutDefault() {
    return withDefault(null).changed(copy -> copy.defaultDropped = true);
  }

  public Column withComputation(boolean isUpdatedToNow, @Nullable Formula newGeneration) {
    return changed(
        copy -> {
          copy.updatesToNow = isUpdatedToNow;
          copy.generation = newGeneration;
        });
  }

  public Column withVisibility(Visibility newVisibility) {
    return changed(copy -> copy.visibility = newVisibility);
  }

  public Column withSpelling(Spelling newSpelling) {
    return changed(copy -> copy.spelling = newSpelling);
  }

  public Column withBackfill(byte[] value) {
    return changed(copy -> copy.backfill = ByteString.copyFrom(value));
  }

  /** This definition, for the values that are stored under another column. */
  public Column replacing(Column old) {
    return changed(
        copy -> {
          copy.id = old.id;
          copy.backfill = old.backfill;
        });
  }

  private Column changed(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return new Column(
        copy.id,
        copy.name,
        copy.type,
        copy.nullable,
        copy.defaultSql,
        copy.defaultDropped,
        autoIncrement,
        comment,
        copy.updatesToNow,
        copy.generation,
        copy.visibility,
        copy.spelling,
        copy.backfill);
  }

  /** The components that a change may set. */
  private final class Copy {
    int id = id();
    String name = name();
    SqlType type = type();
    boolean nullable = nullable();
    @Nullable String defaultSql = defaultSql();
    boolean defaultDropped = defaultDropped();
    boolean updatesToNow = updatesToNow();
    @Nullable Formula generation = generation();
    Visibility visibility = visibility();
    Spelling spelling = spelling();
    ByteString backfill = backfill();
  }
}
