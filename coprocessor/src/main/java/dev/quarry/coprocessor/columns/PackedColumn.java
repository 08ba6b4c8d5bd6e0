package dev.quarry.coprocessor.columns;

import dev.quarry.operators.join.KeySet;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Longs as their distance from the lowest. Filters test those without unpacking them. */
final class PackedColumn implements EncodedColumn {
  private final long min;
  private final long max;
  private final int size;
  private final Distances distances;
  private final boolean ascending;
  private final boolean @Nullable [] nulls;

  /** The opposite of {@code nulls}, as a bit for each row. */
  private final byte @Nullable [] present;

  private PackedColumn(
      long min,
      long max,
      int size,
      Distances distances,
      boolean ascending,
      byte @Nullable [] present) {
    this.min = min;
    this.max = max;
    this.size = size;
    this.distances = distances;
    this.ascending = ascending;
    this.present = present;
    nulls = present == null ? null : new boolean[size];
    for (int row = 0; present != null && nulls != null && row < size; row++) {
      nulls[row] = (present[row >>> 3] >> (row & 7) & 1) == 0;
    }
  }

  static PackedColumn of(LongVector source) {
    KeySet bounds = KeySet.boundsOf(source);
    long min = bounds.min();
    long max = bounds.max();
    int size = source.size();
    byte[] present = source.mayHaveNulls() ? new byte[Marks.blocksFor(size)] : null;
    for (int row = 0; present != null && row < size; row++) {
      present[row >>> 3] |= (byte) (source.isNull(row) ? 0 : 1 << (row & 7));
    }
    boolean ascending = present == null;
    for (int row = 1; ascending && row < size; row++) {
      ascending = source.get(row - 1) <= source.get(row);
    }
    Distances distances = Distances.of(source, min, min > max ? 0 : max - min);
    return new PackedColumn(min, max, size, distances, ascending, present);
  }

  static PackedColumn read(ByteBuffer in) {
    long min = in.getLong();
    long max = in.getLong();
    int size = in.getInt();
    boolean ascending = in.get() != 0;
    byte[] present = in.get() == 0 ? null : new byte[Marks.blocksFor(size)];
    if (present != null) {
      in.get(present);
    }
    return new PackedColumn(min, max, size, Distances.read(in, size), ascending, present);
  }

  @Override
  public ByteBuffer toBytes() {
    ByteBuffer out =
        Form.PACKED.allocate(3 * Long.BYTES + Marks.blocksFor(size) + distances.data.length);
    out.putLong(min).putLong(max).putInt(size);
    out.put((byte) (ascending ? 1 : 0)).put((byte) (present == null ? 0 : 1));
    if (present != null) {
      out.put(present);
    }
    return out.put(distances.data).flip();
  }

  @Override
  public void decode(int first, int count, Vector target) {
    target.reset(count);
    distances.unpack(min, first, count, ((LongVector) target).values());
    if (nulls != null) {
      target.copyNulls(nulls, first, count, 0);
    }
  }

  @Override
  public void gather(int offset, int[] rows, int count, Vector target) {
    target.reset(count);
    distances.unpack(min, offset, rows, count, ((LongVector) target).values());
    if (nulls != null) {
      target.gatherNulls(nulls, offset, rows, count, 0);
    }
  }

  /** Whether {@link #sift} may be used. */
  boolean canSift() {
    return distances instanceof Distances.Narrow;
  }

  /** Unmarks the rows whose value is not in the set. */
  void sift(KeySet set, Marks marks) {
    long low = Math.max(min, set.min());
    long high = Math.min(max, set.max());
    if (low > high) {
      marks.clear();
      return;
    }
    if (present != null) {
      marks.retain(present);
    }
    Distances.Narrow narrow = (Distances.Narrow) distances;
    long[] bitmap = set.bitmap();
    // A value beyond the bitmap wraps around in it.
    boolean mayWrap = bitmap == null || min < set.min() || (max - set.min()) >>> 6 >= bitmap.length;
    if (mayWrap && (low > min || high < max)) {
      narrow.keepBetween(low - min, high - min, max - min, marks);
    }
    if (bitmap != null) {
      int shift = (int) (min - set.min());
      int blocks = marks.listBlocks();
      if (ascending) {
        blocks = narrow.keepBlocksWithKeys(bitmap, shift, marks, blocks);
      }
      narrow.keepKeys(bitmap, shift, marks, blocks);
    }
  }

  @Override
  public long min() {
    return min;
  }

  @Override
  public long max() {
    return max;
  }

  @Override
  public long retainedBytes() {
    return distances.data.length + (present == null ? 0L : size + present.length);
  }
}
