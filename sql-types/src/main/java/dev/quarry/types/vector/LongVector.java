package dev.quarry.types.vector;

import java.util.Arrays;

/** Integers and packed temporal values. An unsigned value uses all 64 bits. */
public sealed class LongVector extends Vector permits DecimalVector {
  private static final long[] EMPTY = {};

  private long[] values = EMPTY;

  /** The backing array, valid until the vector grows. */
  public final long[] values() {
    return values;
  }

  public final long get(int row) {
    return values[row];
  }

  public final void append(long value) {
    int row = extend(1);
    values[row] = value;
  }

  @Override
  public void append(Vector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      append(((LongVector) source).values[row]);
    }
  }

  @Override
  void resizeValues(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }

  @Override
  void copyAll(Vector source, int first) {
    System.arraycopy(((LongVector) source).values, 0, values, first, source.size);
  }

  @Override
  void copyRows(Vector source, int[] rows, int count, int first) {
    long[] from = ((LongVector) source).values;
    long[] to = values;
    for (int i = 0; i < count; i++) {
      to[first + i] = from[rows[i]];
    }
  }

  @Override
  void fill(Vector source, int row) {
    Arrays.fill(values, 0, size, ((LongVector) source).values[row]);
  }

  @Override
  public long retainedBytes() {
    return (long) values.length * Long.BYTES;
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  void appendUnboxed(Object value) {
    append((long) (Long) value);
  }
}
