package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One clause of ALTER TABLE. CREATE TABLE is the clauses that add something, applied to an empty
 * table.
 */
public sealed interface Alteration {
  /** ADD COLUMN. Keys and checks that are written on the column follow as clauses of their own. */
  record AddColumn(Ddl.ColumnDefinition column, @Nullable Position position)
      implements Alteration {}

  /** CHANGE or MODIFY. */
  record ChangeColumn(String name, Ddl.ColumnDefinition column, @Nullable Position position)
      implements Alteration {}

  /** AFTER a column, or FIRST if none is named. */
  record Position(@Nullable String after) {}

  /** RENAME COLUMN. */
  record RenameColumn(String name, String newName) implements Alteration {}

  /** DROP COLUMN. */
  record DropColumn(String name) implements Alteration {}

  /** SET DEFAULT, or without a value DROP DEFAULT. */
  record SetDefault(String column, Ddl.@Nullable DefaultValue value) implements Alteration {}

  /** SET VISIBLE or SET INVISIBLE. */
  record ShowColumn(String name, boolean visible) implements Alteration {}

  /** A primary key or an index. */
  record AddIndex(Ddl.IndexDefinition index) implements Alteration {}

  /** RENAME INDEX. */
  record RenameIndex(String name, String newName) implements Alteration {}

  /** ALTER INDEX. */
  record ShowIndex(String name, boolean visible) implements Alteration {}

  /** A foreign key. Its actions are spelled as in SQL, with an underscore for the space. */
  record AddForeignKey(
      @Nullable String name,
      List<String> columns,
      TableName parent,
      List<String> parentColumns,
      String onDelete,
      String onUpdate)
      implements Alteration {}

  /** A CHECK constraint, and the column that it is written on, if any. */
  record AddCheck(@Nullable String name, Expr condition, boolean enforced, @Nullable String column)
      implements Alteration {}

  /** DROP of an index or a constraint. */
  record Drop(Kind kind, String name) implements Alteration {}

  /** ALTER CHECK or ALTER CONSTRAINT. */
  record Enforce(Kind kind, String name, boolean enforced) implements Alteration {}

  /** What a name is that of. CONSTRAINT leaves it open. */
  enum Kind {
    INDEX,
    FOREIGN_KEY,
    CHECK,
    CONSTRAINT
  }

  /** RENAME TO. */
  record Rename(TableName name) implements Alteration {}

  /** Table options; with {@code convert}, CONVERT TO CHARACTER SET. */
  record SetOptions(Ddl.TableOptions options, boolean convert) implements Alteration {}

  /** PARTITION BY, or a change to the partitions. */
  record Partitions(PartitionClause clause) implements Alteration {}

  /** FORCE, which rewrites the table. */
  record Force() implements Alteration {}

  /** ALGORITHM, with its name in upper case. */
  record Algorithm(String name) implements Alteration {}

  /** ORDER BY, whose keys are columns. */
  record OrderBy(List<Query.Order> keys) implements Alteration {}
}
