package dev.quarry.operators.spill;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A page of rows as bytes, column after column: its null mask if it has one, then its values. Saved
 * segments of the column copy use it too, so a change needs a new format of theirs.
 */
public final class PageCodec {
  /** A DECIMAL's digits in two's complement, with room to spare, and their length. */
  private static final int MAX_WIDE_BYTES = 128;

  private PageCodec() {}

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Takes vectors that were filled by appending. */
  public static ByteBuffer encode(ColumnChunk page) {
    int rows = page.size();
    long room = 0;
    for (int column = 0; column < page.width(); column++) {
      room += 2 + rows + valueBytes(page.column(column));
    }
    ByteBuffer out = allocate(Capacities.grow(0, room));
    for (int column = 0; column < page.width(); column++) {
      Vector vector = page.column(column);
      putValues(vector, rows, out);
      putFlag(vector.mayHaveNulls(), out);
      for (int row = 0; vector.mayHaveNulls() && row < rows; row++) {
        putFlag(vector.isNull(row), out);
      }
    }
    return out.flip();
  }

  private static long valueBytes(Vector vector) {
    long rows = vector.size();
    if (vector instanceof BytesVector strings) {
      return rows * Integer.BYTES + strings.end(strings.size() - 1);
    }
    return rows
        * (Long.BYTES
            + (vector instanceof DecimalVector decimals && decimals.mayHaveWide()
                ? MAX_WIDE_BYTES
                : 0));
  }

  private static void putFlag(boolean flag, ByteBuffer out) {
    out.put((byte) (flag ? 1 : 0));
  }

  private static void putValues(Vector vector, int rows, ByteBuffer out) {
    if (vector instanceof BytesVector strings) {
      for (int row = 0; row < rows; row++) {
        out.putInt(strings.end(row));
      }
      out.put(strings.data(), 0, strings.end(rows - 1));
      return;
    }
    if (vector instanceof LongVector longs) {
      out.asLongBuffer().put(longs.values(), 0, rows);
    } else {
      out.asDoubleBuffer().put(((DoubleVector) vector).values(), 0, rows);
    }
    out.position(out.position() + rows * Long.BYTES);
    if (vector instanceof DecimalVector decimals) {
      putFlag(decimals.mayHaveWide(), out);
      for (int row = 0; decimals.mayHaveWide() && row < rows; row++) {
        byte[] digits =
            decimals.isWide(row)
                ? decimals.decimal(row).unscaledValue().toByteArray()
                : new byte[0];
        out.put((byte) digits.length).put(digits);
      }
    }
  }

  /** Replaces the contents of {@code page}. */
  public static void decode(ByteBuffer in, int rows, ColumnChunk page) {
    page.clear();
    page.setSize(rows);
    for (int column = 0; column < page.width(); column++) {
      Vector vector = page.column(column);
      getValues(in, rows, vector);
      boolean hasNulls = in.get() != 0;
      for (int row = 0; hasNulls && row < rows; row++) {
        if (in.get() != 0) {
          vector.setNull(row);
        }
      }
    }
  }

  private static void getValues(ByteBuffer in, int rows, Vector vector) {
    if (vector instanceof BytesVector strings) {
      int[] offsets = new int[rows + 1];
      in.asIntBuffer().get(offsets, 1, rows);
      byte[] data = new byte[offsets[rows]];
      in.position(in.position() + rows * Integer.BYTES).get(data);
      strings.adopt(data, offsets);
      return;
    }
    vector.reset(rows);
    if (vector instanceof LongVector longs) {
      in.asLongBuffer().get(longs.values(), 0, rows);
    } else {
      in.asDoubleBuffer().get(((DoubleVector) vector).values(), 0, rows);
    }
    in.position(in.position() + rows * Long.BYTES);
    if (vector instanceof DecimalVector decimals && in.get() != 0) {
      for (int row = 0; row < rows; row++) {
        byte[] digits = new byte[in.get()];
        in.get(digits);
        if (digits.length > 0) {
          decimals.set(row, new BigDecimal(new BigInteger(digits), decimals.scale()));
        }
      }
    }
  }
}
