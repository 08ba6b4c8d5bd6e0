package dev.quarry.coprocessor.columns;

import dev.quarry.operators.join.KeySet;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Longs as their distance from the lowest, in one, two, four or eight bytes each. Whole bytes cost
 * a little more memory than single bits would, and let any row be read with one load.
 */
abstract class PackedColumn implements EncodedColumn {
  final long min;
  private final long max;
  private final int bytesPerRow;
  private final int size;
  private final boolean @Nullable [] nulls;

  private PackedColumn(LongVector source, long min, long max, int bytesPerRow) {
    this.min = min;
    this.max = max;
    this.bytesPerRow = bytesPerRow;
    size = source.size();
    nulls = source.mayHaveNulls() ? new boolean[size] : null;
    for (int row = 0; nulls != null && row < size; row++) {
      nulls[row] = source.isNull(row);
    }
  }

  static PackedColumn of(LongVector source) {
    KeySet bounds = KeySet.boundsOf(source);
    long min = bounds.min();
    long max = bounds.max();
    int bits = min > max ? 0 : Long.SIZE - Long.numberOfLeadingZeros(max - min);
    if (bits <= Byte.SIZE) {
      return new OfBytes(source, min, max);
    }
    if (bits <= Character.SIZE) {
      return new OfChars(source, min, max);
    }
    return bits < Integer.SIZE ? new OfInts(source, min, max) : new OfLongs(source, min, max);
  }

  abstract void unpack(int first, int count, long[] out);

  abstract void unpack(int offset, int[] rows, int count, long[] out);

  @Override
  public final void decode(int first, int count, Vector target) {
    target.reset(count);
    unpack(first, count, ((LongVector) target).values());
    if (nulls != null) {
      target.copyNulls(nulls, first, count, 0);
    }
  }

  @Override
  public final void gather(int offset, int[] rows, int count, Vector target) {
    target.reset(count);
    unpack(offset, rows, count, ((LongVector) target).values());
    if (nulls != null) {
      target.gatherNulls(nulls, offset, rows, count, 0);
    }
  }

  @Override
  public final boolean mayHoldBetween(long low, long high) {
    return Math.max(low, min) <= Math.min(high, max);
  }

  @Override
  public final long retainedBytes() {
    return (long) size * (bytesPerRow + (nulls == null ? 0 : 1));
  }

  private static final class OfBytes extends PackedColumn {
    private final byte[] distances;

    OfBytes(LongVector source, long min, long max) {
      super(source, min, max, Byte.BYTES);
      distances = new byte[source.size()];
      for (int row = 0; row < distances.length; row++) {
        distances[row] = (byte) (source.get(row) - min);
      }
    }

    @Override
    void unpack(int first, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + (distances[first + i] & 0xFF);
      }
    }

    @Override
    void unpack(int offset, int[] rows, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + (distances[offset + rows[i]] & 0xFF);
      }
    }
  }

  private static final class OfChars extends PackedColumn {
    private final char[] distances;

    OfChars(LongVector source, long min, long max) {
      super(source, min, max, Character.BYTES);
      distances = new char[source.size()];
      for (int row = 0; row < distances.length; row++) {
        distances[row] = (char) (source.get(row) - min);
      }
    }

    @Override
    void unpack(int first, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + distances[first + i];
      }
    }

    @Override
    void unpack(int offset, int[] rows, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + distances[offset + rows[i]];
      }
    }
  }

  private static final class OfInts extends PackedColumn {
    private final int[] distances;

    OfInts(LongVector source, long min, long max) {
      super(source, min, max, Integer.BYTES);
      distances = new int[source.size()];
      Arrays.setAll(distances, row -> (int) (source.get(row) - min));
    }

    @Override
    void unpack(int first, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + distances[first + i];
      }
    }

    @Override
    void unpack(int offset, int[] rows, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = min + distances[offset + rows[i]];
      }
    }
  }

  private static final class OfLongs extends PackedColumn {
    private final long[] values;

    OfLongs(LongVector source, long min, long max) {
      super(source, min, max, Long.BYTES);
      values = Arrays.copyOf(source.values(), source.size());
    }

    @Override
    void unpack(int first, int count, long[] out) {
      System.arraycopy(values, first, out, 0, count);
    }

    @Override
    void unpack(int offset, int[] rows, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] = values[offset + rows[i]];
      }
    }
  }
}
