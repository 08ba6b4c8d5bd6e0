package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes rows. */
public sealed interface Dml extends Statement {
  /**
   * INSERT or REPLACE. The SET form arrives as columns and one row.
   *
   * @param columns null if no list was written
   * @param rows the VALUES; empty when there is a query
   */
  record Insert(
      TableName table,
      @Nullable List<Expr.Name> columns,
      List<List<Expr>> rows,
      @Nullable Query query,
      boolean ignore,
      boolean replace,
      @Nullable RowAlias rowAlias,
      List<Assignment> onDuplicate,
      List<String> partitions)
      implements Dml {
    /** INSERT ... SELECT. */
    public Insert(
        TableName table,
        @Nullable List<Expr.Name> columns,
        @Nullable Query query,
        boolean ignore,
        boolean replace) {
      this(table, columns, List.of(), query, ignore, replace, null, List.of(), List.of());
    }
  }

  /** {@code VALUES (...) AS name (columns)}. The list of columns is empty if none was written. */
  record RowAlias(String name, List<String> columns) {}

  /** UPDATE. */
  record Update(Target target, List<Assignment> assignments, boolean ignore) implements Dml {}

  /** DELETE. Its form for one table has no list of those to delete from. */
  record Delete(Target target, List<TableName> tables, boolean ignore) implements Dml {}

  /**
   * LOAD DATA. Each of its columns is a name or a user variable; the list is empty if none was
   * written.
   */
  record LoadData(
      String file,
      boolean local,
      boolean ignore,
      boolean replace,
      TableName table,
      FileFormat format,
      List<Expr> columns,
      List<Assignment> assignments,
      List<String> partitions)
      implements Dml {}

  /** The rows that an UPDATE or DELETE applies to, and the common tables that it may read. */
  record Target(
      List<Query.CommonTable> with,
      TableReference tables,
      @Nullable Expr where,
      List<Query.Order> orderBy,
      Query.@Nullable Limit limit) {}

  /** {@code column = value}. */
  record Assignment(Expr.Name column, Expr value) {}

  /** The FIELDS, LINES and IGNORE clauses, with MySQL's defaults filled in. */
  record FileFormat(
      String fieldTerminator,
      String enclosure,
      boolean enclosesOnlyStrings,
      String escape,
      String linePrefix,
      String lineTerminator,
      long ignoredLines,
      @Nullable String characterSet) {}
}
