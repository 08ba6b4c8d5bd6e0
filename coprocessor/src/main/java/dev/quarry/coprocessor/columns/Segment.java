package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Keys;
import dev.quarry.types.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows in key order, held column by column. Immutable. */
public final class Segment implements ColumnBounds {
  private final int size;

  /**
   * The table's stored columns, and then the keys without the prefix that names their space. A
   * {@link KeptSegment} leaves out what its reader has not asked for.
   */
  private final @Nullable EncodedColumn[] columns;

  Segment(int size, @Nullable EncodedColumn[] columns) {
    this.size = size;
    this.columns = columns;
  }

  int size() {
    return size;
  }

  /** The number of columns, with that of the keys. */
  int width() {
    return columns.length;
  }

  EncodedColumn column(int position) {
    return requireNonNull(columns[position]);
  }

  @Override
  public boolean mayHoldBetween(int storedPosition, long low, long high) {
    EncodedColumn column = column(storedPosition);
    return Math.max(low, column.min()) <= Math.min(high, column.max());
  }

  /** The row with that key, or -1. */
  int find(byte[] key) {
    BytesVector keys = ((StringColumn) column(columns.length - 1)).entries();
    int low = 0;
    int high = size - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(
              keys.data(),
              keys.start(middle),
              keys.end(middle),
              key,
              Keys.SPACE_LENGTH,
              key.length);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  long retainedBytes() {
    long bytes = 0;
    for (EncodedColumn column : columns) {
      bytes += column == null ? 0 : column.retainedBytes();
    }
    return bytes;
  }
}
