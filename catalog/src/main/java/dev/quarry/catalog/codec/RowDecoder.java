package dev.quarry.catalog.codec;

import dev.quarry.catalog.schema.Column;
import dev.quarry.kv.Bytes;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** Reads chosen columns of the rows that {@link RowEncoder} writes. Threads may share it. */
public final class RowDecoder {
  private final int[] slots;

  /** For each slot, its value in a row that ends before it. */
  private final byte[][] backfills;

  /** Reads the given columns of a table's rows. The row id is one of them like any other. */
  public RowDecoder(List<Column> columns) {
    this(new int[columns.size()]);
    Arrays.setAll(slots, i -> columns.get(i).id());
    Arrays.setAll(backfills, i -> columns.get(i).backfill().toByteArray());
  }

  public RowDecoder(int[] slots) {
    this.slots = slots;
    backfills = new byte[slots.length][];
    Arrays.fill(backfills, new byte[0]);
  }

  /** Appends the i-th chosen column of a row to {@code targets[i]}. */
  public void decode(Bytes row, Vector[] targets) {
    decode(row.data(), 0, row.length(), targets);
  }

  public void decode(byte[] data, int start, int end, Vector[] targets) {
    int format = data[end - 1];
    if (format >> 4 != RowEncoder.VERSION) {
      throw new SqlException(ErrorCode.STORAGE_ERROR, "unknown row format " + format);
    }
    int width = format & 0xF;
    int trailer = end - RowEncoder.TRAILER_LENGTH;
    int count = offset(data, trailer, Short.BYTES);
    int offsets = trailer - count * width;
    for (int i = 0; i < slots.length; i++) {
      int slot = slots[i];
      if (slot >= count) {
        appendValue(backfills[i], 0, backfills[i].length, targets[i]);
        continue;
      }
      int at = offsets + slot * width;
      int from = slot == 0 ? 0 : offset(data, at - width, width);
      appendValue(data, start + from, offset(data, at, width) - from, targets[i]);
    }
  }

  private static int offset(byte[] data, int at, int width) {
    int low = data[at] & 0xFF;
    if (width == 1) {
      return low;
    }
    low |= (data[at + 1] & 0xFF) << 8;
    return width == 2 ? low : low | (data[at + 2] & 0xFF) << 16 | data[at + 3] << 24;
  }

  private static void appendValue(byte[] data, int start, int length, Vector target) {
    if (length == 0) {
      target.appendNull();
    } else if (target instanceof BytesVector strings) {
      strings.append(data, data[start] == RowEncoder.ESCAPE ? start + 1 : start, start + length);
    } else if (target instanceof DoubleVector doubles) {
      doubles.append(Double.longBitsToDouble((long) RowEncoder.LONG.get(data, start)));
    } else if (length <= Long.BYTES) {
      ((LongVector) target).append(readInteger(data, start, length));
    } else {
      DecimalVector decimals = (DecimalVector) target;
      decimals.append(new BigDecimal(new BigInteger(data, start, length), decimals.scale()));
    }
  }

  private static long readInteger(byte[] data, int start, int length) {
    if (start <= data.length - Long.BYTES) {
      int excess = Long.SIZE - length * Byte.SIZE;
      return (long) RowEncoder.LONG.get(data, start) << excess >> excess;
    }
    long value = data[start + length - 1];
    for (int i = length - 2; i >= 0; i--) {
      value = value << Byte.SIZE | (data[start + i] & 0xFF);
    }
    return value;
  }
}
