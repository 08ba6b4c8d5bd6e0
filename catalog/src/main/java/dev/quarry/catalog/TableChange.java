package dev.quarry.catalog;

import dev.quarry.catalog.lock.Admission;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import java.util.List;

/**
 * Changes to tables that take effect together or not at all. Closing it without a commit changes
 * nothing.
 */
public interface TableChange extends AutoCloseable {
  /** The schema with the changes so far. */
  Schema schema();

  int newStorageId();

  /** Adds a relation or replaces its namesake. */
  void put(Relation relation);

  /** Takes a relation away. At the commit, storage that no table has any more is dropped. */
  void remove(Relation relation);

  /** Makes a table's later AUTO_INCREMENT values higher than {@code last}. */
  void raiseAutoIncrement(Table table, long last);

  /**
   * Lets the session's transaction write to a table whose storage is new. The rows commit with the
   * change.
   */
  void openForWriting(Table table);

  /**
   * Lets new indexes be filled outside the change's transaction. Their storage is dropped unless
   * the change commits.
   */
  void reserve(List<Index> indexes);

  /**
   * Changes what others may do to the claimed tables, which is nothing at first and must be nothing
   * at the commit. To forbid something, it waits for the transactions that have done it.
   */
  void admit(Admission admission);

  void commit();

  @Override
  void close();
}
