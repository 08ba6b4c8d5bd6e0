package dev.quarry.coprocessor.scan;

import dev.quarry.operators.join.KeySet;
import dev.quarry.operators.join.RuntimeFilter;

/**
 * Restricts a scanned column, which is held as longs, to a set of values. NULL is never in it.
 *
 * @param column its position among the scanned columns
 * @param required false if the filter only saves work, and may be left out
 */
public record ColumnFilter(int column, RuntimeFilter values, boolean required) {
  public static ColumnFilter required(int column, KeySet set) {
    RuntimeFilter values = new RuntimeFilter();
    values.publish(set);
    return new ColumnFilter(column, values, true);
  }
}
