package dev.quarry.parser.ast;

import dev.quarry.types.ProgramKind;
import org.jspecify.annotations.Nullable;

/** SHOW, DESCRIBE and EXPLAIN. */
public sealed interface Show extends Statement {
  /**
   * A SHOW that lists objects of one kind, of the current database if it needs one and names none.
   */
  record Listing(Subject subject, @Nullable String database, boolean full, RowFilter filter)
      implements Show {}

  /** What a {@link Listing} lists. */
  enum Subject {
    CHARACTER_SETS,
    COLLATIONS,
    DATABASES,
    ENGINES,
    EVENTS,
    FUNCTION,
    PLUGINS,
    PROCEDURE,
    PROCESSLIST,
    TABLES,
    TABLE_STATUS,
    TRIGGERS
  }

  /** SHOW [FULL] COLUMNS, or DESCRIBE. */
  record Columns(TableName table, boolean full, RowFilter filter) implements Show {}

  /** SHOW INDEX. */
  record Indexes(TableName table, RowFilter filter) implements Show {}

  /** SHOW CREATE TABLE, which takes a view too, or SHOW CREATE VIEW. */
  record CreateRelation(TableName name, boolean onlyView) implements Show {}

  /** SHOW CREATE of a stored program. */
  record CreateProgram(ProgramKind kind, TableName name) implements Show {}

  /** SHOW CREATE DATABASE. */
  record CreateDatabase(String name, boolean ifNotExists) implements Show {}

  /** SHOW VARIABLES. */
  record Variables(VariableScope scope, RowFilter filter) implements Show {}

  /** SHOW STATUS. */
  record Status(VariableScope scope, RowFilter filter) implements Show {}

  /** SHOW WARNINGS or SHOW ERRORS, or their {@code COUNT(*)}. */
  record Warnings(boolean errorsOnly, boolean counts, Query.@Nullable Limit limit)
      implements Show {}

  /** EXPLAIN of a query or a write. To analyse a query is to run it. */
  record Explain(Statement statement, PlanFormat format, boolean analyze) implements Show {}

  /** How EXPLAIN shows a plan. */
  enum PlanFormat {
    TREE,
    PIPELINE,
    DOT
  }

  /** A LIKE pattern for the name column, or a WHERE condition, or neither. */
  record RowFilter(Expr.@Nullable Literal like, @Nullable Expr where) {
    public static final RowFilter NONE = new RowFilter(null, null);
  }
}
