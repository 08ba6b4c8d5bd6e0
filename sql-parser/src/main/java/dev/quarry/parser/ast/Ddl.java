package dev.quarry.parser.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema, or works on a table as a whole. */
public sealed interface Ddl extends Statement
    permits ProgramDdl,
        Ddl.CreateDatabase,
        Ddl.AlterDatabase,
        Ddl.DropDatabase,
        Ddl.CreateTable,
        Ddl.AlterTable,
        Ddl.RenameTable,
        Ddl.DropTable,
        Ddl.TruncateTable,
        Ddl.Maintain,
        Ddl.CreateView,
        Ddl.DropView {
  /** Whether it says TEMPORARY, and so leaves the open transaction open. */
  default boolean isOfTemporaryTables() {
    return (this instanceof CreateTable create && create.temporary())
        || (this instanceof DropTable drop && drop.temporary());
  }

  /** CREATE DATABASE. */
  record CreateDatabase(
      String name, boolean ifNotExists, @Nullable String characterSet, @Nullable String collation)
      implements Ddl {}

  /** ALTER DATABASE, of the current one if none is named. */
  record AlterDatabase(
      @Nullable String name, @Nullable String characterSet, @Nullable String collation)
      implements Ddl {}

  /** DROP DATABASE. */
  record DropDatabase(String name, boolean ifExists) implements Ddl {}

  /**
   * CREATE TABLE.
   *
   * @param elements its columns, keys, constraints and options, in the order written
   * @param like the table whose definition it copies
   * @param rows for CREATE TABLE ... SELECT, an INSERT without a list of columns
   */
  record CreateTable(
      TableName name,
      boolean temporary,
      boolean ifNotExists,
      List<Alteration> elements,
      @Nullable TableName like,
      Dml.@Nullable Insert rows)
      implements Ddl {}

  /** ALTER TABLE, and CREATE INDEX and DROP INDEX, which stand for one. */
  record AlterTable(TableName name, List<Alteration> clauses, boolean isIndexStatement)
      implements Ddl {
    public AlterTable(TableName name, List<Alteration> clauses) {
      this(name, clauses, false);
    }
  }

  /** RENAME TABLE: each of {@code names}, in turn, gets the new name at the same position. */
  record RenameTable(List<TableName> names, List<TableName> newNames) implements Ddl {}

  /** DROP TABLE. */
  record DropTable(List<TableName> names, boolean temporary, boolean ifExists) implements Ddl {}

  /** TRUNCATE TABLE. */
  record TruncateTable(TableName name) implements Ddl {}

  /**
   * ANALYZE, CHECK or OPTIMIZE TABLE.
   *
   * @param partitions null unless it is written as ALTER TABLE with PARTITION, and empty for ALL
   */
  record Maintain(Operation operation, List<TableName> names, @Nullable List<String> partitions)
      implements Ddl {}

  /** What {@link Maintain} does. */
  enum Operation {
    ANALYZE,
    CHECK,
    OPTIMIZE
  }

  /** CREATE VIEW or ALTER VIEW. The list of columns is empty if none was written. */
  record CreateView(
      TableName name, ViewMode mode, ViewOptions options, List<String> columns, Query query)
      implements Ddl {}

  /** Whether the view must be new, may be, or must exist. */
  enum ViewMode {
    CREATE,
    CREATE_OR_REPLACE,
    ALTER
  }

  /**
   * The clauses around a view's query. What can be null is so if it was not written.
   *
   * @param algorithm UNDEFINED, MERGE or TEMPTABLE
   * @param checkOption NONE, LOCAL or CASCADED
   */
  record ViewOptions(
      String algorithm,
      @Nullable Account definer,
      @Nullable Boolean runsAsInvoker,
      String checkOption) {}

  /** {@code user@host}. Without a user it is the connection's own. */
  record Account(@Nullable String user, String host) {
    public static final Account CURRENT = new Account(null, "%");
  }

  /** DROP VIEW. */
  record DropView(List<TableName> names, boolean ifExists) implements Ddl {}

  /**
   * A column of CREATE TABLE or ALTER TABLE.
   *
   * @param nullable null if neither NULL nor NOT NULL was written
   * @param onUpdate a call of {@code now}
   * @param stored whether a generated column is STORED
   * @param hints STORAGE and COLUMN_FORMAT, as SHOW CREATE TABLE prints them
   */
  record ColumnDefinition(
      String name,
      DataType type,
      @Nullable Boolean nullable,
      @Nullable DefaultValue defaultValue,
      boolean autoIncrement,
      String comment,
      @Nullable Expr onUpdate,
      @Nullable Expr generation,
      boolean stored,
      boolean visible,
      String hints) {}

  /**
   * A literal, a negated number, a call of {@code now} or, if it is in parentheses, any expression.
   */
  record DefaultValue(Expr value, boolean parenthesized) {}

  /**
   * A primary key or an index.
   *
   * @param hints USING and KEY_BLOCK_SIZE, as SHOW CREATE TABLE prints them
   */
  record IndexDefinition(
      IndexKind kind,
      @Nullable String name,
      List<IndexPart> parts,
      String comment,
      String hints,
      boolean visible) {}

  /** What an index promises. */
  enum IndexKind {
    PRIMARY,
    UNIQUE,
    PLAIN,
    SPATIAL,
    FULL_TEXT,
    /** FULLTEXT, WITH PARSER ngram. */
    NGRAM,
    /** A plain one that a foreign key brings along, in case no other serves it. */
    IMPLICIT
  }

  /**
   * One part of an index.
   *
   * @param value an {@link Expr.Name} for a column, or else the expression that was written in
   *     parentheses
   * @param prefixLength 0 for the whole value
   */
  record IndexPart(Expr value, int prefixLength, boolean descending) {
    public IndexPart(String column, int prefixLength, boolean descending) {
      this(new Expr.Name(null, null, column), prefixLength, descending);
    }
  }

  /**
   * The options of a table. Each is null if it was not written.
   *
   * @param unknownEngine what ENGINE names, if MySQL has no such engine
   * @param storage the options about physical storage, by name. An empty value asks for the default
   */
  record TableOptions(
      @Nullable String characterSet,
      @Nullable String collation,
      @Nullable Long autoIncrement,
      @Nullable String comment,
      @Nullable String unknownEngine,
      Map<String, String> storage) {}
}
