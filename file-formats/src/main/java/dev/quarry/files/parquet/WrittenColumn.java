package dev.quarry.files.parquet;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** How a column of a result is declared and stored in Parquet. */
final class WrittenColumn {
  private static final long EPOCH = DateTimes.pack(Dates.pack(1970, 1, 1), 0);

  final SchemaElement element;
  private final SqlType type;
  private final ByteBuilder text = new ByteBuilder();

  WrittenColumn(String name, SqlType type) {
    this.type = type;
    element = declare(new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL));
  }

  private SchemaElement declare(SchemaElement column) {
    TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
    return switch (type.kind()) {
      case NULL -> column.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
      case TINYINT -> integer(column, Byte.SIZE);
      case SMALLINT, YEAR -> integer(column, Short.SIZE);
      case MEDIUMINT, INT -> integer(column, Integer.SIZE);
      case BIGINT, BIT -> integer(column, Long.SIZE);
      case DECIMAL -> decimal(column);
      case FLOAT -> column.setType(Type.FLOAT);
      case DOUBLE -> column.setType(Type.DOUBLE);
      case DATE ->
          column
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case DATETIME, TIMESTAMP ->
          column
              .setType(Type.INT64)
              .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
              .setLogicalType(
                  LogicalType.TIMESTAMP(
                      new TimestampType(type.kind() == TypeKind.TIMESTAMP, micros)));
      case TIME ->
          column
              .setType(Type.INT64)
              .setConverted_type(ConvertedType.TIME_MICROS)
              .setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
      case JSON ->
          column
              .setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.JSON)
              .setLogicalType(LogicalType.JSON(new JsonType()));
      case CHAR, VARCHAR, TEXT, ENUM, SET ->
          type.collation() == Collation.BINARY
              ? column.setType(Type.BYTE_ARRAY)
              : column
                  .setType(Type.BYTE_ARRAY)
                  .setConverted_type(ConvertedType.UTF8)
                  .setLogicalType(LogicalType.STRING(new StringType()));
    };
  }

  private SchemaElement integer(SchemaElement column, int bits) {
    return column
        .setType(bits == Long.SIZE ? Type.INT64 : Type.INT32)
        .setConverted_type(ConvertedType.valueOf((type.unsigned() ? "UINT_" : "INT_") + bits))
        .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, !type.unsigned())));
  }

  private SchemaElement decimal(SchemaElement column) {
    int precision =
        Math.max(
            Math.max(1, type.scale()), Math.min(type.precision(), SqlType.MAX_DECIMAL_PRECISION));
    column
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(precision)
        .setScale(type.scale())
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), precision)));
    return precision <= Decimals.LONG_DIGITS
        ? column.setType(Type.INT64)
        : column
            .setType(Type.FIXED_LEN_BYTE_ARRAY)
            .setType_length(BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1);
  }

  /** Returns false if Parquet's type has no such value. */
  boolean write(Vector values, int row, ColumnWriter out) {
    if (values.isNull(row)) {
      out.writeNull(0, 0);
    } else if (element.getType() == Type.BYTE_ARRAY) {
      ValueText.append(values, row, type, text.clear());
      out.write(Binary.fromReusedByteArray(text.data(), 0, text.length()), 0, 1);
    } else if (values instanceof DecimalVector decimals) {
      return writeDecimal(decimals.decimal(row).setScale(type.scale(), RoundingMode.HALF_UP), out);
    } else if (values instanceof LongVector longs) {
      return writeLong(longs.get(row), out);
    } else if (type.kind() == TypeKind.FLOAT) {
      out.write((float) ((DoubleVector) values).get(row), 0, 1);
    } else {
      out.write(((DoubleVector) values).get(row), 0, 1);
    }
    return true;
  }

  private boolean writeDecimal(BigDecimal value, ColumnWriter out) {
    if (value.precision() > element.getPrecision()) {
      return false;
    }
    if (element.getType() == Type.INT64) {
      return writeLong(value.unscaledValue().longValue(), out);
    }
    byte[] digits = value.unscaledValue().toByteArray();
    byte[] padded = new byte[element.getType_length()];
    Arrays.fill(padded, (byte) (digits[0] >> Byte.SIZE));
    System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
    out.write(Binary.fromConstantByteArray(padded), 0, 1);
    return true;
  }

  private boolean writeLong(long value, ColumnWriter out) {
    long stored = value;
    if (type.kind() == TypeKind.TIME) {
      if (value < 0 || value >= Times.DAY) {
        return false;
      }
    } else if (type.kind().isTemporal()) {
      boolean isDate = type.kind() == TypeKind.DATE;
      long date = isDate ? value : DateTimes.date(value);
      if (!Dates.isComplete(date) || !Dates.fitsMonth(date)) {
        return false;
      }
      stored =
          isDate
              ? Dates.dayNumber(date) - Dates.dayNumber(DateTimes.date(EPOCH))
              : DateTimes.microsecondsBetween(EPOCH, value);
    }
    if (element.getType() == Type.INT32) {
      out.write((int) stored, 0, 1);
    } else {
      out.write(stored, 0, 1);
    }
    return true;
  }

  SqlException misfit(Vector values, int row, long rowNumber) {
    return SqlException.withMessage(
        ErrorCode.OUT_OF_RANGE_FOR_COLUMN,
        "Parquet has no value '"
            + ValueText.toString(values, row, type)
            + "' for column '"
            + element.getName()
            + "' at row "
            + rowNumber
            + ". CAST the column to CHAR");
  }
}
