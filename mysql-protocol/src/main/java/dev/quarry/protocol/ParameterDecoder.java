package dev.quarry.protocol;

import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.Parameters;

/** Reads values in the protocol's binary form. */
final class ParameterDecoder {
  /** In the second byte of a parameter's type. */
  private static final int UNSIGNED = 0x8000;

  private ParameterDecoder() {}

  /** Passes over the named values that may precede a query's text. */
  static void skipAttributes(Payload packet) {
    long count = packet.readLength();
    packet.readLength(); // the number of sets, always 1
    if (count == 0) {
      return;
    }
    if (count < 0 || count > Math.min(packet.remaining(), 0xFFFF)) {
      throw new SqlException(ErrorCode.MALFORMED_PACKET);
    }
    int nulls = packet.skip((count + 7) / Byte.SIZE);
    packet.skip(1);
    int[] types = new int[(int) count];
    for (int i = 0; i < types.length; i++) {
      types[i] = (int) packet.readInteger(2);
      packet.readSized();
    }
    Parameters unused = new Parameters(1);
    for (int i = 0; i < types.length; i++) {
      if (!packet.bit(nulls, i)) {
        read(types[i], packet, Collation.BINARY, unused, 0);
      }
    }
  }

  static void read(int wireType, Payload packet, Collation collation, Parameters into, int index) {
    int type = wireType & 0xFF;
    switch (type) {
      case WireTypes.NULL -> into.setNull(index);
      case WireTypes.TINY,
          WireTypes.SHORT,
          WireTypes.YEAR,
          WireTypes.LONG,
          WireTypes.INT24,
          WireTypes.LONGLONG -> {
        int width = WireTypes.integerWidth(type);
        long value = packet.readInteger(width);
        int unusedBits = Long.SIZE - width * Byte.SIZE;
        if ((wireType & UNSIGNED) != 0) {
          into.setLong(index, SqlType.UNSIGNED_BIGINT, value);
        } else {
          into.setLong(index, SqlType.BIGINT, value << unusedBits >> unusedBits);
        }
      }
      case WireTypes.FLOAT ->
          setDouble(into, index, Float.intBitsToFloat((int) packet.readInteger(4)));
      case WireTypes.DOUBLE ->
          setDouble(into, index, Double.longBitsToDouble(packet.readInteger(8)));
      case WireTypes.DECIMAL, WireTypes.NEW_DECIMAL -> setDecimal(into, index, packet.readSized());
      case WireTypes.DATE ->
          into.setLong(index, SqlType.DATE, DateTimes.date(readDateTime(packet)));
      case WireTypes.DATETIME, WireTypes.TIMESTAMP -> into.setDateTime(index, readDateTime(packet));
      case WireTypes.TIME -> into.setTime(index, readTime(packet));
      default -> setString(wireType, packet.readSized(), collation, into, index);
    }
  }

  static void setString(
      int wireType, Slice value, Collation collation, Parameters into, int index) {
    int type = wireType & 0xFF;
    boolean blob = type >= WireTypes.TINY_BLOB && type <= WireTypes.BLOB;
    Collation own = blob ? Collation.BINARY : collation;
    CharacterSet set = own.characterSet();
    into.setString(index, own, set.isHeldAsIs() ? value : new Recoder().decode(value, set));
  }

  private static void setDouble(Parameters into, int index, double value) {
    require(Double.isFinite(value));
    into.setDouble(index, value);
  }

  private static void setDecimal(Parameters into, int index, Slice text) {
    NumberParser.Prefix number = NumberParser.prefix(text, false);
    require(
        number.complete()
            && Decimals.integerDigits(number.value()) <= SqlType.MAX_DECIMAL_PRECISION);
    into.setDecimal(index, number.value());
  }

  /** After a length: year, month and day; hour, minute and second; microseconds. */
  private static long readDateTime(Payload packet) {
    int length = packet.readByte();
    require(length == 0 || length == 4 || length == 7 || length == 11);
    long date =
        length == 0
            ? 0
            : Dates.checked((int) packet.readInteger(2), packet.readByte(), packet.readByte());
    long time = length > 4 ? readClock(packet, length > 7) : 0;
    require(date != Dates.INVALID && time < Times.DAY);
    return DateTimes.pack(date, time);
  }

  /** After a length: the sign, days, hour, minute and second; microseconds. */
  private static long readTime(Payload packet) {
    int length = packet.readByte();
    require(length == 0 || length == 8 || length == 12);
    if (length == 0) {
      return 0;
    }
    int sign = packet.readByte() == 0 ? 1 : -1;
    long days = Math.min(packet.readInteger(4), Times.MAX / Times.DAY + 1);
    return sign * Math.min(Times.MAX, days * Times.DAY + readClock(packet, length > 8));
  }

  private static long readClock(Payload packet, boolean hasFraction) {
    return Times.of(
        packet.readByte(),
        packet.readByte(),
        packet.readByte(),
        hasFraction ? packet.readInteger(4) : 0);
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "mysqld_stmt_execute");
    }
  }
}
