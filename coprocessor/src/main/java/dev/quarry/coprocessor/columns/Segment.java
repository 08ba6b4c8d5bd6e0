package dev.quarry.coprocessor.columns;

import dev.quarry.kv.Keys;
import dev.quarry.types.vector.BytesVector;
import java.util.Arrays;

/** Rows in key order, held column by column. Immutable. */
public final class Segment {
  /** Without the prefix that names their space. */
  private final BytesVector keys;

  private final EncodedColumn[] columns;

  Segment(BytesVector keys, EncodedColumn[] columns) {
    this.keys = keys;
    this.columns = columns;
  }

  int size() {
    return keys.size();
  }

  EncodedColumn column(int storedPosition) {
    return columns[storedPosition];
  }

  /** False if no value of a column that is held as longs lies between the bounds. */
  public boolean mayHoldBetween(int storedPosition, long min, long max) {
    return columns[storedPosition].mayHoldBetween(min, max);
  }

  /** The row with that key, or -1. */
  int find(byte[] key) {
    int low = 0;
    int high = size() - 1;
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
    long bytes = keys.retainedBytes();
    for (EncodedColumn column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
