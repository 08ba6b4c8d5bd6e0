package dev.quarry.protocol;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

/** Writes one row as a packet: as text for a query, or in binary form for a prepared statement. */
final class RowEncoder {
  private static final int TEXT_NULL = 0xFB;

  /** The bitmap of NULLs in a binary row leaves its first bits unused. */
  private static final int UNUSED_BITS = 2;

  private RowEncoder() {}

  static void writeText(Vector[] columns, SqlType[] types, int row, PacketWriter out) {
    out.begin();
    for (int i = 0; i < types.length; i++) {
      if (columns[i].isNull(row)) {
        out.writeByte(TEXT_NULL);
      } else {
        out.writeSized(columns[i], row, types[i]);
      }
    }
    out.end();
  }

  static void writeBinary(Vector[] columns, SqlType[] types, int row, PacketWriter out) {
    int nulls = out.begin().writeByte(0).bytes().length();
    out.writeZeros((types.length + UNUSED_BITS + 7) / Byte.SIZE);
    for (int i = 0; i < types.length; i++) {
      if (columns[i].isNull(row)) {
        int bit = i + UNUSED_BITS;
        out.bytes().data()[nulls + bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
      } else {
        writeValue(columns[i], row, types[i], out);
      }
    }
    out.end();
  }

  private static void writeValue(Vector column, int row, SqlType type, PacketWriter out) {
    switch (type.representation()) {
      case DECIMAL, BYTES -> out.writeSized(column, row, type);
      case LONG -> {
        if (type.kind() == TypeKind.BIT || type.kind().isEnumeration()) {
          out.writeSized(column, row, type);
        } else {
          writeLong(((LongVector) column).get(row), type.kind(), out);
        }
      }
      case DOUBLE -> {
        double value = ((DoubleVector) column).get(row);
        if (type.kind() == TypeKind.FLOAT) {
          out.writeInteger(Float.floatToRawIntBits((float) value), Float.BYTES);
        } else {
          out.writeInteger(Double.doubleToRawLongBits(value), Double.BYTES);
        }
      }
    }
  }

  /** A temporal value starts with its length, and leaves out the last parts if they are zero. */
  private static void writeLong(long value, TypeKind kind, PacketWriter out) {
    switch (kind) {
      case DATE -> writeDateTime(value, 0, out);
      case DATETIME, TIMESTAMP -> writeDateTime(DateTimes.date(value), DateTimes.time(value), out);
      case TIME -> {
        out.writeByte(Times.microsecond(value) == 0 ? 8 : 12).writeByte(value < 0 ? 1 : 0);
        writeClock(value % Times.DAY, out.writeInteger(Math.abs(value) / Times.DAY, 4));
      }
      default -> out.writeInteger(value, WireTypes.integerWidth(WireTypes.of(kind)));
    }
  }

  private static void writeDateTime(long date, long time, PacketWriter out) {
    if (date == 0 && time == 0) {
      out.writeByte(0);
      return;
    }
    out.writeByte(time == 0 ? 4 : Times.microsecond(time) == 0 ? 7 : 11)
        .writeInteger(Dates.year(date), 2)
        .writeByte(Dates.month(date))
        .writeByte(Dates.day(date));
    if (time != 0) {
      writeClock(time, out);
    }
  }

  private static void writeClock(long time, PacketWriter out) {
    out.writeByte(Times.hour(time)).writeByte(Times.minute(time)).writeByte(Times.second(time));
    if (Times.microsecond(time) != 0) {
      out.writeInteger(Times.microsecond(time), 4);
    }
  }
}
