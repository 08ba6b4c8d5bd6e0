package dev.quarry.types.vector;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Exact decimals of one scale. A value is its unscaled long, unless that does not fit: then it is
 * "wide" and kept as an object. Loops over the longs are right only while {@link #mayHaveWide} is
 * false.
 */
public final class DecimalVector extends LongVector {
  private static final int BYTES_PER_WIDE_ROW = 96;

  private final int scale;
  private BigDecimal @Nullable [] wide;

  public DecimalVector(int scale) {
    this.scale = scale;
  }

  public int scale() {
    return scale;
  }

  public boolean mayHaveWide() {
    return wide != null;
  }

  public boolean isWide(int row) {
    return wide != null && wide[row] != null;
  }

  public BigDecimal decimal(int row) {
    return wide != null && wide[row] != null ? wide[row] : BigDecimal.valueOf(get(row), scale);
  }

  /** Stores a value, rounded half away from zero to this vector's scale. */
  public void set(int row, BigDecimal value) {
    BigDecimal scaled = value.setScale(scale, RoundingMode.HALF_UP);
    BigInteger unscaled = scaled.unscaledValue();
    if (unscaled.bitLength() >= Long.SIZE) {
      setWide(row, scaled);
      return;
    }
    values()[row] = unscaled.longValue();
    if (wide != null) {
      wide[row] = null;
    }
  }

  private void setWide(int row, BigDecimal value) {
    if (wide == null) {
      wide = new BigDecimal[values().length];
    }
    wide[row] = value;
  }

  public void append(BigDecimal value) {
    set(extend(1), value);
  }

  @Override
  public void append(Vector source, int row) {
    super.append(source, row);
    copyWide(source, row, size - 1);
  }

  private void copyWide(Vector source, int row, int target) {
    DecimalVector decimals = (DecimalVector) source;
    if (decimals.isWide(row)) {
      setWide(target, decimals.decimal(row));
    }
  }

  @Override
  public void clear() {
    super.clear();
    wide = null;
  }

  @Override
  void resizeValues(int newCapacity) {
    super.resizeValues(newCapacity);
    if (wide != null) {
      wide = Arrays.copyOf(wide, newCapacity);
    }
  }

  @Override
  void copyAll(Vector source, int first) {
    super.copyAll(source, first);
    if (((DecimalVector) source).mayHaveWide()) {
      for (int row = 0; row < source.size; row++) {
        copyWide(source, row, first + row);
      }
    }
  }

  @Override
  void copyRows(Vector source, int[] rows, int count, int first) {
    super.copyRows(source, rows, count, first);
    if (((DecimalVector) source).mayHaveWide()) {
      for (int i = 0; i < count; i++) {
        copyWide(source, rows[i], first + i);
      }
    }
  }

  @Override
  void fill(Vector source, int row) {
    super.fill(source, row);
    if (((DecimalVector) source).isWide(row)) {
      for (int i = 0; i < size; i++) {
        copyWide(source, row, i);
      }
    }
  }

  @Override
  public long retainedBytes() {
    return super.retainedBytes() + (wide == null ? 0 : (long) size * BYTES_PER_WIDE_ROW);
  }

  @Override
  Object box(int row) {
    return decimal(row);
  }

  @Override
  void appendUnboxed(Object value) {
    append((BigDecimal) value);
  }
}
