package dev.quarry.executor;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.Map;

/** Computes the tables that have no storage. */
public interface SystemRows {
  /**
   * The values that a column must have one of; or with {@code isPattern}, one that it must be LIKE.
   */
  record Wanted(List<String> texts, boolean isPattern) {}

  /**
   * At least the rows that are wanted, in a chunk with all of the table's columns.
   *
   * @param columns those whose values are needed
   */
  Chunk of(Table table, List<Column> columns, Map<Column, Wanted> wanted);
}
