package dev.quarry.parser.ast;

import org.jspecify.annotations.Nullable;

/** SHOW, DESCRIBE and EXPLAIN. */
public sealed interface Show extends Statement {
  /** SHOW DATABASES. */
  record Databases(RowFilter filter) implements Show {}

  /** SHOW [FULL] TABLES. */
  record Tables(@Nullable String database, boolean full, RowFilter filter) implements Show {}

  /** SHOW [FULL] COLUMNS, or DESCRIBE. */
  record Columns(TableName table, boolean full, RowFilter filter) implements Show {}

  /** SHOW INDEX. */
  record Indexes(TableName table, RowFilter filter) implements Show {}

  /** SHOW CREATE TABLE. */
  record CreateTable(TableName table) implements Show {}

  /** SHOW CREATE DATABASE. */
  record CreateDatabase(String name, boolean ifNotExists) implements Show {}

  /** SHOW VARIABLES. */
  record Variables(VariableScope scope, RowFilter filter) implements Show {}

  /** SHOW STATUS. */
  record Status(VariableScope scope, RowFilter filter) implements Show {}

  /** SHOW WARNINGS or SHOW ERRORS. */
  record Warnings(boolean errorsOnly, Query.@Nullable Limit limit) implements Show {}

  /** EXPLAIN of a query or a write. */
  record Explain(Statement statement) implements Show {}

  /** A LIKE pattern for the name column, or a WHERE condition, or neither. */
  record RowFilter(Expr.@Nullable Literal like, @Nullable Expr where) {}
}
