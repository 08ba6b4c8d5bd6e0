package dev.quarry.catalog.codec;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * Writes rows. A row has one slot per column id, so any column is found without reading the others,
 * a dropped column's slot is simply not asked for, and an added column lies past an old row's end.
 *
 * <pre>
 * row      the slots' values | each slot's end offset | slot count (2 bytes) | format (1 byte)
 * format   the version (1) in the high four bits; the width of an offset (1, 2 or 4) in the low
 * NULL     no bytes
 * integer  1 to 8 bytes in two's complement; so too temporal values and unscaled decimals
 * DECIMAL  beyond a signed long: 9 or more bytes in two's complement, big-endian
 * DOUBLE   its 8 bytes
 * string   its bytes, after an extra FF if it is empty or starts with FF
 * </pre>
 *
 * Numbers are little-endian unless marked.
 */
public final class RowEncoder {
  static final int VERSION = 1;
  static final int TRAILER_LENGTH = 3;
  static final byte ESCAPE = (byte) 0xFF;
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static final int UNUSED = -1;

  /** For each slot, the input column that fills it. */
  private final int[] sources;

  private final int[] ends;

  /** Encodes rows that are given as the table's {@linkplain Table#storedColumns stored columns}. */
  public RowEncoder(Table table) {
    this(sourcesById(table.storedColumns()));
  }

  /** Fills slot i from the input column {@code sources[i]}. */
  public RowEncoder(int[] sources) {
    this.sources = sources;
    ends = new int[sources.length];
  }

  private static int[] sourcesById(List<Column> columns) {
    int[] sources = new int[columns.stream().mapToInt(Column::id).max().orElse(0) + 1];
    Arrays.fill(sources, UNUSED);
    for (int i = 0; i < columns.size(); i++) {
      sources[columns.get(i).id()] = i;
    }
    return sources;
  }

  /** Appends one row to {@code out}. */
  public void encode(Vector[] columns, int row, ByteBuilder out) {
    int start = out.length();
    for (int slot = 0; slot < sources.length; slot++) {
      if (sources[slot] != UNUSED && !columns[sources[slot]].isNull(row)) {
        appendValue(columns[sources[slot]], row, out);
      }
      ends[slot] = out.length() - start;
    }
    int size = out.length() - start;
    int width = size <= 0xFF ? 1 : size <= 0xFFFF ? 2 : 4;
    byte[] data = out.reserve(ends.length * width + Long.BYTES);
    int at = out.length();
    for (int end : ends) {
      LONG.set(data, at, (long) end);
      at += width;
    }
    LONG.set(data, at, (long) (ends.length | (VERSION << 4 | width) << Short.SIZE));
    out.setLength(at + TRAILER_LENGTH);
  }

  /** The bytes of a slot that holds a vector's first value. */
  public static byte[] slotValue(Vector value) {
    ByteBuilder out = new ByteBuilder();
    if (!value.isNull(0)) {
      appendValue(value, 0, out);
    }
    return out.toBytes();
  }

  private static void appendValue(Vector column, int row, ByteBuilder out) {
    if (column instanceof BytesVector strings) {
      byte[] data = strings.data();
      int start = strings.start(row);
      int end = strings.end(row);
      if (start == end || data[start] == ESCAPE) {
        out.append(ESCAPE);
      }
      out.append(data, start, end);
    } else if (column instanceof DecimalVector decimals && decimals.isWide(row)) {
      out.append(decimals.decimal(row).unscaledValue().toByteArray());
    } else if (column instanceof LongVector longs) {
      long value = longs.get(row);
      int bitsWithSign = Long.SIZE + 1 - Long.numberOfLeadingZeros(value ^ (value >> 63));
      appendLow(value, (bitsWithSign + 7) / Byte.SIZE, out);
    } else {
      appendLow(Double.doubleToRawLongBits(((DoubleVector) column).get(row)), Long.BYTES, out);
    }
  }

  private static void appendLow(long value, int length, ByteBuilder out) {
    LONG.set(out.reserve(Long.BYTES), out.length(), value);
    out.setLength(out.length() + length);
  }
}
