package dev.quarry.coprocessor.columns;

import dev.quarry.operators.spill.PageCodec;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.Vector;
import java.nio.ByteBuffer;

/** Values that no encoding helps: doubles and wide decimals. */
final class PlainColumn implements EncodedColumn {
  /** Stands in the place of a decimal's scale. */
  private static final int DOUBLES = -1;

  private final Vector values;

  PlainColumn(Vector values) {
    this.values = values;
  }

  static PlainColumn read(ByteBuffer in) {
    int scale = in.getInt();
    Vector values = scale == DOUBLES ? new DoubleVector() : new DecimalVector(scale);
    int size = in.getInt();
    PageCodec.decode(in, size, new ColumnChunk(0, values));
    return new PlainColumn(values);
  }

  @Override
  public ByteBuffer toBytes() {
    ByteBuffer page = PageCodec.encode(new ColumnChunk(values.size(), values));
    return Form.PLAIN
        .allocate(2 * Integer.BYTES + page.remaining())
        .putInt(values instanceof DecimalVector decimals ? decimals.scale() : DOUBLES)
        .putInt(values.size())
        .put(page)
        .flip();
  }

  @Override
  public void decode(int first, int count, Vector target) {
    if (values instanceof DoubleVector doubles && !doubles.mayHaveNulls()) {
      target.reset(count);
      System.arraycopy(doubles.values(), first, ((DoubleVector) target).values(), 0, count);
      return;
    }
    target.clear();
    for (int row = first; row < first + count; row++) {
      target.append(values, row);
    }
  }

  @Override
  public void gather(int offset, int[] rows, int count, Vector target) {
    target.clear();
    for (int i = 0; i < count; i++) {
      target.append(values, offset + rows[i]);
    }
  }

  @Override
  public long retainedBytes() {
    return values.retainedBytes();
  }
}
