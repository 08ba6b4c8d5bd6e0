package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema, or works on a table as a whole. */
public sealed interface Ddl extends Statement {
  /** CREATE DATABASE. */
  record CreateDatabase(
      String name, boolean ifNotExists, @Nullable String characterSet, @Nullable String collation)
      implements Ddl {}

  /** DROP DATABASE. */
  record DropDatabase(String name, boolean ifExists) implements Ddl {}

  /** CREATE TABLE. Keys written on a column are among the indexes, in the order written. */
  record CreateTable(
      TableName name,
      boolean ifNotExists,
      List<ColumnDefinition> columns,
      List<IndexDefinition> indexes,
      TableOptions options)
      implements Ddl {}

  /** DROP TABLE. */
  record DropTable(List<TableName> names, boolean ifExists) implements Ddl {}

  /** TRUNCATE TABLE. */
  record TruncateTable(TableName name) implements Ddl {}

  /** ANALYZE TABLE. */
  record AnalyzeTable(List<TableName> names) implements Ddl {}

  /** CREATE INDEX. */
  record CreateIndex(TableName table, IndexDefinition index) implements Ddl {}

  /** DROP INDEX. */
  record DropIndex(TableName table, String name) implements Ddl {}

  /** CREATE VIEW. The list of columns is empty if none was written. */
  record CreateView(
      TableName name, boolean orReplace, List<String> columns, Query query, String queryText)
      implements Ddl {}

  /** DROP VIEW. */
  record DropView(List<TableName> names, boolean ifExists) implements Ddl {}

  /**
   * A column of CREATE TABLE.
   *
   * @param nullable null if neither NULL nor NOT NULL was written
   * @param defaultValue a literal, a negated number, a call of {@code now} or, if it was written in
   *     parentheses, any expression
   * @param defaultText the source text of the default
   */
  record ColumnDefinition(
      String name,
      DataType type,
      @Nullable Boolean nullable,
      @Nullable Expr defaultValue,
      @Nullable String defaultText,
      boolean autoIncrement,
      String comment) {}

  /** A primary key or an index. */
  record IndexDefinition(IndexKind kind, @Nullable String name, List<IndexPart> parts) {}

  /** What an index promises. */
  enum IndexKind {
    PRIMARY,
    UNIQUE,
    PLAIN
  }

  /** One column of an index. */
  record IndexPart(String column, boolean descending) {}

  /** The options of CREATE TABLE that can be observed. {@code autoIncrement} is 1 by default. */
  record TableOptions(
      @Nullable String characterSet,
      @Nullable String collation,
      long autoIncrement,
      String comment) {}
}
