package dev.quarry.parser.ast;

import dev.quarry.types.file.FileOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A FROM clause, or a part of one. */
public sealed interface TableReference {
  /**
   * A table, a view or a common table expression, the indexes that its hints name, and the
   * partitions that it is limited to.
   */
  record Named(
      TableName name, @Nullable String alias, List<String> hintedIndexes, List<String> partitions)
      implements TableReference {
    public Named(TableName name, @Nullable String alias) {
      this(name, alias, List.of(), List.of());
    }
  }

  /** A query used as a table. The list of columns is empty if none was written. */
  record Derived(Query query, @Nullable String alias, List<String> columns, boolean lateral)
      implements TableReference {}

  /** JSON_TABLE, which may read the tables to its left. */
  record JsonTable(Expr document, JsonColumn.Nested rows, String alias) implements TableReference {}

  /**
   * FILE(), which reads a file as a table.
   *
   * @param columns those whose types are given
   * @param infersOthers whether the file's other columns are wanted too
   */
  record File(
      String path,
      FileOptions options,
      List<FileColumn> columns,
      boolean infersOthers,
      String alias)
      implements TableReference {}

  /** A column in the COLUMNS of FILE(). */
  record FileColumn(String name, DataType type) {}

  /** A join. A comma is an inner join without a condition. */
  record Joined(
      Kind kind,
      TableReference left,
      TableReference right,
      @Nullable Expr on,
      List<String> using,
      boolean natural)
      implements TableReference {}

  /** Which side of a join keeps its unmatched rows. */
  enum Kind {
    INNER,
    LEFT,
    RIGHT
  }
}
