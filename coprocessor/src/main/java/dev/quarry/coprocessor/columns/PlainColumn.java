package dev.quarry.coprocessor.columns;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.Vector;

/** Values that no encoding helps: doubles and wide decimals. */
final class PlainColumn implements EncodedColumn {
  private final Vector values;

  PlainColumn(Vector source, SqlType type) {
    values = Vector.of(type);
    values.appendAll(source);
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
