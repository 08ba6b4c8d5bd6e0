package dev.quarry.types.vector;

import java.util.Arrays;

/** Floating-point numbers. A FLOAT is held as the double that equals it. */
public final class DoubleVector extends Vector {
  private static final double[] EMPTY = {};

  private double[] values = EMPTY;

  /** The backing array, valid until the vector grows. */
  public double[] values() {
    return values;
  }

  public double get(int row) {
    return values[row];
  }

  public void append(double value) {
    int row = extend(1);
    values[row] = value;
  }

  @Override
  public void append(Vector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      append(((DoubleVector) source).values[row]);
    }
  }

  @Override
  void resizeValues(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }

  @Override
  void copyAll(Vector source, int first) {
    System.arraycopy(((DoubleVector) source).values, 0, values, first, source.size);
  }

  @Override
  void copyRows(Vector source, int[] rows, int count, int first) {
    double[] from = ((DoubleVector) source).values;
    for (int i = 0; i < count; i++) {
      values[first + i] = from[rows[i]];
    }
  }

  @Override
  void fill(Vector source, int row) {
    Arrays.fill(values, 0, size, ((DoubleVector) source).values[row]);
  }

  @Override
  public long retainedBytes() {
    return (long) values.length * Double.BYTES;
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  void appendUnboxed(Object value) {
    append((double) (Double) value);
  }
}
