package dev.quarry.executor;

import dev.quarry.catalog.schema.Table;
import dev.quarry.types.vector.Chunk;

/** Computes the tables that have no storage. */
public interface SystemRows {
  /** All rows, with all of the table's columns. */
  Chunk of(Table table);
}
