package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the rows of one table. */
public sealed interface Dml extends Statement {
  /**
   * INSERT or REPLACE. The SET form arrives as columns and one row.
   *
   * @param columns null if no list was written
   * @param rows the VALUES; empty when there is a query
   * @param rowAlias the name that {@code VALUES (...) AS name} gives to the new row
   */
  record Insert(
      TableName table,
      @Nullable List<Expr.Name> columns,
      List<List<Expr>> rows,
      @Nullable Query query,
      boolean ignore,
      boolean replace,
      @Nullable String rowAlias,
      List<Assignment> onDuplicate)
      implements Dml {}

  /** UPDATE of a single table. */
  record Update(Target target, List<Assignment> assignments, boolean ignore) implements Dml {}

  /** DELETE from a single table. */
  record Delete(Target target) implements Dml {}

  /** LOAD DATA. The list of columns is empty if none was written. */
  record LoadData(
      String file,
      boolean local,
      boolean ignore,
      boolean replace,
      TableName table,
      FileFormat format,
      List<Expr.Name> columns)
      implements Dml {}

  /** The rows that an UPDATE or DELETE applies to, and the common tables that it may read. */
  record Target(
      List<Query.CommonTable> with,
      TableReference.Named table,
      @Nullable Expr where,
      List<Query.Order> orderBy,
      Query.@Nullable Limit limit) {}

  /** {@code column = value}. */
  record Assignment(Expr.Name column, Expr value) {}

  /** The FIELDS, LINES and IGNORE clauses, with MySQL's defaults filled in. */
  record FileFormat(
      String fieldTerminator,
      String enclosure,
      String escape,
      String linePrefix,
      String lineTerminator,
      long ignoredLines) {}
}
