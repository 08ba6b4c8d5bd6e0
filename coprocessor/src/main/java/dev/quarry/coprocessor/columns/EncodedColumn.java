package dev.quarry.coprocessor.columns;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

/** One column of a segment, in the form that suits its values. */
interface EncodedColumn {
  /** Copies what it needs of the vector. */
  static EncodedColumn of(Vector values, SqlType type) {
    if (values instanceof BytesVector strings) {
      return StringColumn.of(strings);
    }
    if (values instanceof LongVector longs
        && !(longs instanceof DecimalVector decimals && decimals.mayHaveWide())) {
      return PackedColumn.of(longs);
    }
    return new PlainColumn(values, type);
  }

  /** Replaces the contents of {@code target} with neighbouring rows. */
  void decode(int first, int count, Vector target);

  /** Replaces the contents of {@code target} with the rows {@code offset + rows[i]}. */
  void gather(int offset, int[] rows, int count, Vector target);

  default boolean mayHoldBetween(long min, long max) {
    return true;
  }

  long retainedBytes();
}
