package dev.quarry.files.parquet;

import com.google.common.math.LongMath;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Appends the values of a leaf to a vector of its SQL type. */
class LeafValues extends PrimitiveConverter {
  private static final long EPOCH = DateTimes.pack(Dates.pack(1970, 1, 1), 0);
  private static final long EPOCH_DAY_NUMBER = Dates.dayNumber(DateTimes.date(EPOCH));
  private static final int EPOCH_JULIAN_DAY = 2_440_588;

  final SqlType type;
  final Vector values;
  private final long ticksPerSecond;

  LeafValues(SchemaNode leaf) {
    Meaning meaning = Meaning.of(leaf.element());
    if (meaning.refusal() != null) {
      throw SqlException.notSupported(
          "the Parquet type " + meaning.refusal() + " of column " + leaf.name());
    }
    type = meaning.type();
    ticksPerSecond = meaning.ticksPerSecond();
    values = Vector.of(type);
  }

  /** Called after each value. */
  void added() {}

  @Override
  public final void addBoolean(boolean value) {
    addLong(value ? 1 : 0);
  }

  @Override
  public final void addInt(int value) {
    addLong(type.unsigned() ? Integer.toUnsignedLong(value) : value);
  }

  @Override
  public final void addLong(long value) {
    ((LongVector) values).append(type.kind().isTemporal() ? temporal(value) : value);
    added();
  }

  private long temporal(long value) {
    if (type.kind() == TypeKind.DATE) {
      return checked(Dates.fromDayNumber(EPOCH_DAY_NUMBER + value));
    }
    long microseconds =
        ticksPerSecond > Times.SECOND
            ? Math.floorDiv(value, ticksPerSecond / Times.SECOND)
            : LongMath.saturatedMultiply(value, Times.SECOND / ticksPerSecond);
    return checked(
        type.kind() != TypeKind.TIME
            ? DateTimes.plusMicroseconds(EPOCH, microseconds)
            : microseconds < 0 || microseconds > Times.DAY ? Dates.INVALID : microseconds);
  }

  private long checked(long value) {
    if (value == Dates.INVALID) {
      throw outOfRange();
    }
    return value;
  }

  private SqlException outOfRange() {
    return SqlException.withMessage(
        ErrorCode.OUT_OF_RANGE_FOR_COLUMN, "the value is out of range for " + type);
  }

  @Override
  public final void addFloat(float value) {
    addDouble(value);
  }

  @Override
  public final void addDouble(double value) {
    if (Double.isInfinite(value)) {
      throw outOfRange();
    } else if (Double.isNaN(value)) {
      values.appendNull();
    } else {
      ((DoubleVector) values).append(value);
    }
    added();
  }

  @Override
  public final void addBinary(Binary value) {
    ByteBuffer bytes = value.toByteBuffer();
    if (values instanceof BytesVector strings) {
      int start = bytes.arrayOffset() + bytes.position();
      appendString(bytes.array(), start, start + bytes.remaining(), strings);
    } else if (values instanceof DecimalVector decimals) {
      decimals.append(new BigDecimal(new BigInteger(value.getBytes()), type.scale()));
    } else {
      // An INT96: the nanoseconds of a day, and then the day.
      long time =
          bytes.order(ByteOrder.LITTLE_ENDIAN).getLong() / (Meaning.NANOSECONDS / Times.SECOND);
      long date =
          checked(Dates.fromDayNumber(EPOCH_DAY_NUMBER + bytes.getInt() - EPOCH_JULIAN_DAY));
      ((LongVector) values)
          .append(checked(DateTimes.plusMicroseconds(DateTimes.pack(date, 0), time)));
    }
    added();
  }

  private void appendString(byte[] data, int start, int end, BytesVector strings) {
    if (type == Meaning.UUID) {
      ByteBuffer halves = ByteBuffer.wrap(data, start, end - start);
      strings.append(new UUID(halves.getLong(), halves.getLong()).toString());
    } else if (type.kind() == TypeKind.JSON) {
      strings.append(parsed(new Slice().set(data, start, end)).binary());
    } else if (type.collation() == Collation.BINARY
        || CharacterSet.UTF8MB4.validEnd(data, start, end) == end) {
      strings.append(data, start, end);
    } else {
      throw SqlException.withMessage(ErrorCode.INVALID_CHARACTER_STRING, "the text is not UTF-8");
    }
  }

  static Json parsed(Slice text) {
    try {
      return JsonReader.read(text);
    } catch (JsonReader.MalformedException e) {
      throw SqlException.withMessage(ErrorCode.INVALID_JSON_TEXT, "invalid JSON. " + e.reason());
    }
  }
}
