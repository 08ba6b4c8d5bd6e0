package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Table;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The triggers that a table has for one time. A write with any takes its rows one by one. */
public interface RowTriggers {
  /** Finds them. */
  interface Source {
    /** Null if there are none. */
    @Nullable RowTriggers of(Table table, TriggerTime time);
  }

  /**
   * Runs them on the first row of the table's columns. A column that they set gets another vector
   * in {@code changed}.
   *
   * @param old ignored for an INSERT
   * @param changed ignored for a DELETE
   */
  void fire(Vector[] old, Vector[] changed);
}
