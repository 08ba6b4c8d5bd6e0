package dev.quarry.types.vector;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of values with a null mask. It grows on demand and is meant to be reused. The value
 * under a NULL is arbitrary, but safe to read.
 */
public abstract sealed class Vector permits LongVector, DoubleVector, BytesVector {
  private static final boolean[] NO_NULLS = {};

  int size;
  private int capacity;
  private boolean[] nulls = NO_NULLS;
  private boolean hasNulls;

  /** An empty vector for values of that type. */
  public static Vector of(SqlType type) {
    return switch (type.representation()) {
      case LONG -> new LongVector();
      case DECIMAL -> new DecimalVector(type.workingScale());
      case DOUBLE -> new DoubleVector();
      case BYTES -> new BytesVector();
    };
  }

  public final int size() {
    return size;
  }

  /** When false, no row is NULL. */
  public final boolean mayHaveNulls() {
    return hasNulls;
  }

  public final boolean isNull(int row) {
    return hasNulls && nulls[row];
  }

  public final void setNull(int row) {
    if (!hasNulls) {
      if (nulls.length < capacity) {
        nulls = new boolean[capacity];
      }
      hasNulls = true;
    }
    nulls[row] = true;
  }

  /** Makes NULL each row that is NULL in {@code other}. */
  public final void addNullsOf(Vector other) {
    if (other.hasNulls) {
      for (int row = 0; row < size; row++) {
        if (other.nulls[row]) {
          setNull(row);
        }
      }
    }
  }

  /** Takes the rows that are NULL out of a list, and returns how many are left. */
  public final int dropNulls(int[] rows, int count) {
    if (!hasNulls) {
      return count;
    }
    boolean[] mask = nulls;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += mask[row] ? 0 : 1;
    }
    return kept;
  }

  /** Empties the vector, to be filled by appending. */
  public void clear() {
    if (hasNulls) {
      Arrays.fill(nulls, 0, size, false);
      hasNulls = false;
    }
    size = 0;
  }

  /** Replaces the contents with that many rows that are not NULL, to be written in place. */
  public final void reset(int rows) {
    clear();
    extend(rows);
  }

  /** Adds rows that are not NULL, and returns the position of the first. */
  public final int extend(int rows) {
    int first = size;
    if (rows > capacity - first) {
      capacity = Capacities.grow(capacity, (long) first + rows);
      resizeValues(capacity);
      if (hasNulls) {
        nulls = Arrays.copyOf(nulls, capacity);
      }
    }
    size = first + rows;
    return first;
  }

  /** Says that an empty vector has been given full arrays of that many rows. */
  final void adoptCapacity(int rows) {
    size = rows;
    capacity = rows;
  }

  abstract void resizeValues(int newCapacity);

  public void appendNull() {
    setNull(extend(1));
  }

  /** Appends a copy of one row of a vector of the same type. */
  public abstract void append(Vector source, int row);

  /** Appends a copy of all of a vector of the same type. */
  public final void appendAll(Vector source) {
    int first = extend(source.size);
    copyAll(source, first);
    if (source.hasNulls) {
      copyNulls(source.nulls, 0, source.size, first);
    }
  }

  /** Appends a copy of the first {@code count} listed rows of a vector of the same type. */
  public final void appendRows(Vector source, int[] rows, int count) {
    int first = extend(count);
    copyRows(source, rows, count, first);
    copyNulls(source, rows, count, first);
  }

  /**
   * Replaces the contents with the listed rows of {@code source}. Strings are not copied, so the
   * result is valid only while {@code source} stays as it is, and cannot be appended to.
   */
  public void gather(Vector source, int[] rows, int count) {
    clear();
    appendRows(source, rows, count);
  }

  /** Replaces the contents with one row of {@code source}, repeated. Shares as gathering does. */
  public final void repeat(Vector source, int row, int count) {
    reset(count);
    fill(source, row);
    if (source.isNull(row)) {
      for (int i = 0; i < count; i++) {
        setNull(i);
      }
    }
  }

  /** Makes rows from {@code first} on NULL where the listed rows of {@code source} are. */
  public final void copyNulls(Vector source, int[] rows, int count, int first) {
    if (source.hasNulls) {
      gatherNulls(source.nulls, 0, rows, count, first);
    }
  }

  /** Gives rows from {@code first} on, which are not NULL so far, neighbouring flags of a mask. */
  public final void copyNulls(boolean[] mask, int offset, int count, int first) {
    for (int i = 0; i < count; i++) {
      if (mask[offset + i]) {
        setNull(first + i);
        System.arraycopy(mask, offset + i, nulls, first + i, count - i);
        return;
      }
    }
  }

  /** The same for the flags {@code offset + rows[i]}. Only the first NULL costs a branch. */
  public final void gatherNulls(boolean[] mask, int offset, int[] rows, int count, int first) {
    int i = 0;
    while (i < count && !mask[offset + rows[i]]) {
      i++;
    }
    if (i < count) {
      setNull(first + i);
    }
    for (boolean[] own = nulls; i < count; i++) {
      own[first + i] = mask[offset + rows[i]];
    }
  }

  abstract void copyAll(Vector source, int first);

  abstract void copyRows(Vector source, int[] rows, int count, int first);

  abstract void fill(Vector source, int row);

  /** The heap that the vector's own arrays take. */
  public abstract long retainedBytes();

  /** A row as a Long, Double, BigDecimal or byte[]. For constants and tests, not for data paths. */
  public final @Nullable Object boxed(int row) {
    return isNull(row) ? null : box(row);
  }

  /** Appends a value of the class that {@link #boxed} returns. */
  public final void appendBoxed(@Nullable Object value) {
    if (value == null) {
      appendNull();
    } else {
      appendUnboxed(value);
    }
  }

  abstract Object box(int row);

  abstract void appendUnboxed(Object value);

  /** Gives an empty vector the room for as many values as another holds. */
  public void makeRoomLike(Vector other) {
    reset(other.size);
    clear();
  }
}
