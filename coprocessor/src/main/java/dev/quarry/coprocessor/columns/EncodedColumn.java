package dev.quarry.coprocessor.columns;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One column of a segment, in the form that suits its values. */
interface EncodedColumn {
  /**
   * The first byte of a saved column. A change to any form needs a new {@link SavedCopy#FORMAT}.
   */
  enum Form {
    PACKED,
    STRINGS,
    PLAIN;

    @SuppressWarnings("EnumOrdinal")
    ByteBuffer allocate(int bytes) {
      return ByteBuffer.allocate(1 + bytes).order(ByteOrder.LITTLE_ENDIAN).put((byte) ordinal());
    }
  }

  /** Copies what it needs of the vector. */
  static EncodedColumn of(Vector values, SqlType type) {
    if (values instanceof BytesVector strings) {
      return StringColumn.of(strings);
    }
    if (values instanceof LongVector longs
        && !(longs instanceof DecimalVector decimals && decimals.mayHaveWide())) {
      return PackedColumn.of(longs);
    }
    Vector copy = Vector.of(type);
    copy.appendAll(values);
    return new PlainColumn(copy);
  }

  /** The opposite of {@link #toBytes}. */
  @SuppressWarnings("EnumOrdinal")
  static EncodedColumn read(ByteBuffer in) {
    return switch (Form.values()[in.order(ByteOrder.LITTLE_ENDIAN).get()]) {
      case PACKED -> PackedColumn.read(in);
      case STRINGS -> StringColumn.read(in);
      case PLAIN -> PlainColumn.read(in);
    };
  }

  ByteBuffer toBytes();

  /** Replaces the contents of {@code target} with neighbouring rows. */
  void decode(int first, int count, Vector target);

  /** Replaces the contents of {@code target} with the rows {@code offset + rows[i]}. */
  void gather(int offset, int[] rows, int count, Vector target);

  /** No value that is held as a long is lower. */
  default long min() {
    return Long.MIN_VALUE;
  }

  default long max() {
    return Long.MAX_VALUE;
  }

  long retainedBytes();
}
