package dev.quarry.files.text;

import dev.quarry.files.PortableText;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonText;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.ByteBuilder;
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
import java.math.RoundingMode;
import java.util.HexFormat;

/** Makes values of one column's cells. */
final class CellConverter {
  private final TextColumn column;
  private final SqlType type;
  private final NumberCell number = new NumberCell();
  private final DateCell date = new DateCell();
  private final ByteBuilder utf8 = new ByteBuilder();

  /** The range of a number's unscaled value, as far as a long goes. */
  private final long least;

  private final long greatest;

  CellConverter(TextColumn column) {
    this.column = column;
    type = column.column().type();
    int bits =
        switch (type.kind()) {
          case TINYINT -> 8;
          case SMALLINT -> 16;
          case MEDIUMINT -> 24;
          case INT -> 32;
          default -> 64;
        };
    boolean decimal = type.kind() == TypeKind.DECIMAL;
    greatest =
        decimal
            ? Decimals.powerOfTen(Math.min(type.precision(), Decimals.LONG_DIGITS)) - 1
            : Long.MAX_VALUE >> Math.max(0, Long.SIZE - bits - (type.unsigned() ? 1 : 0));
    least = type.unsigned() ? 0 : decimal ? -greatest : ~greatest;
  }

  void append(char[] text, int from, int to, RowSink.Spelling spelling, Vector values) {
    if (values instanceof BytesVector strings) {
      appendString(text, from, to, spelling, strings);
      return;
    }
    int start = Cells.trimmedStart(text, from, to);
    int end = Cells.trimmedEnd(text, start, to);
    if (Cells.isNoValue(text, start, end)) {
      values.appendNull();
    } else if (type.kind().isTemporal()) {
      ((LongVector) values).append(temporal(text, start, end));
    } else if (number.read(
        text, start, end, spelling == RowSink.Spelling.NUMBER ? '.' : column.decimalMark())) {
      if (!appendNumber(values)) {
        throw fault(ErrorCode.OUT_OF_RANGE_FOR_COLUMN, text, start, end, "is out of range for");
      }
    } else if (type.kind().isInteger() && Cells.isTruthValue(text, start, end)) {
      ((LongVector) values).append(Cells.isWord("true", text, start, end) ? 1 : 0);
    } else {
      throw fault(ErrorCode.WRONG_VALUE_FOR_COLUMN, text, start, end, "is not a valid");
    }
  }

  private long temporal(char[] text, int start, int end) {
    long value = Dates.INVALID;
    if (type.kind() == TypeKind.TIME) {
      value = date.readTime(text, start, end) ? Times.round(date.time, type.scale()) : value;
    } else if (date.read(text, start, end)) {
      value = date.value(column.order());
      if (value != Dates.INVALID && type.kind() == TypeKind.DATE) {
        value = DateTimes.time(value) == 0 ? DateTimes.date(value) : Dates.INVALID;
      } else if (value != Dates.INVALID && date.fractionDigits > type.scale()) {
        value = DateTimes.round(value, type.scale());
      }
    }
    if (value == Dates.INVALID) {
      throw fault(ErrorCode.TRUNCATED_WRONG_VALUE, text, start, end, "is not a valid");
    }
    return value;
  }

  /** Returns whether the number is in range. Further fraction digits are rounded, as by INSERT. */
  private boolean appendNumber(Vector values) {
    if (values instanceof DoubleVector doubles) {
      double value =
          type.scale() == SqlType.ANY_SCALE
              ? number.value().doubleValue()
              : rounded().doubleValue();
      value = type.kind() == TypeKind.FLOAT ? (float) value : value;
      doubles.append(value);
      return Double.isFinite(value) && (value >= 0 || !type.unsigned());
    }
    if (number.wide == null
        && number.scale <= type.scale()
        && number.integerDigits + type.scale() <= Decimals.LONG_DIGITS) {
      long value = number.unscaled * Decimals.powerOfTen(type.scale() - number.scale);
      ((LongVector) values).append(value);
      return value >= least && value <= greatest;
    }
    BigDecimal value = rounded();
    if (values instanceof DecimalVector decimals) {
      decimals.append(value);
      return value.precision() <= type.precision() && (value.signum() >= 0 || !type.unsigned());
    }
    ((LongVector) values).append(value.longValue());
    int bits = value.toBigInteger().bitLength();
    return bits < Long.SIZE
        ? value.longValue() >= least && value.longValue() <= greatest
        : bits == Long.SIZE
            && value.signum() > 0
            && type.unsigned()
            && type.kind() == TypeKind.BIGINT;
  }

  private BigDecimal rounded() {
    return number.value().setScale(type.scale(), RoundingMode.HALF_UP);
  }

  private void appendString(
      char[] text, int start, int end, RowSink.Spelling spelling, BytesVector values) {
    Slice value = encoded(text, start, end);
    if (type.kind() == TypeKind.JSON) {
      values.append(document(value, spelling));
      return;
    }
    boolean binary = type.collation() == Collation.BINARY;
    value = binary ? bytes(value) : value;
    if (value.length() > type.length()
        && (binary
            || type.kind() == TypeKind.TEXT
            || Character.codePointCount(text, start, end - start) > type.length())) {
      throw fault(ErrorCode.DATA_TOO_LONG, text, start, end, "is too long for");
    }
    values.append(value);
  }

  private Slice encoded(char[] text, int start, int end) {
    int length = end - start;
    byte[] bytes = utf8.clear().reserve(length);
    int seen = 0;
    for (int i = 0; i < length; i++) {
      seen |= text[start + i];
      bytes[i] = (byte) text[start + i];
    }
    utf8.setLength(length);
    return seen < 0x80 ? utf8.slice() : Slice.of(new String(text, start, length));
  }

  private static Slice bytes(Slice cell) {
    String text = cell.toString();
    return text.startsWith(PortableText.HEX_PREFIX)
            && text.length() % 2 == 0
            && text.chars().skip(PortableText.HEX_PREFIX.length()).allMatch(HexFormat::isHexDigit)
        ? Slice.of(HexFormat.of().parseHex(text, PortableText.HEX_PREFIX.length(), text.length()))
        : cell;
  }

  private Slice document(Slice cell, RowSink.Spelling spelling) {
    ByteBuilder quoted = new ByteBuilder();
    if (spelling == RowSink.Spelling.STRING) {
      JsonText.appendQuoted(cell, quoted);
    }
    try {
      return JsonReader.read(spelling == RowSink.Spelling.STRING ? quoted.slice() : cell).binary();
    } catch (JsonReader.MalformedException e) {
      throw new BadRow(
          ErrorCode.INVALID_JSON_TEXT, column.position(), "invalid JSON. " + e.reason());
    }
  }

  private BadRow fault(ErrorCode code, char[] text, int start, int end, String verdict) {
    return new BadRow(
        code, column.position(), BadRow.shown(text, start, end) + " " + verdict + " " + type);
  }
}
