package dev.quarry.coprocessor.columns;

/** What a segment can tell of its values without reading them. */
public interface ColumnBounds {
  /** False if no value of a column that is held as longs lies between the bounds. */
  boolean mayHoldBetween(int storedPosition, long low, long high);
}
