package dev.quarry.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonText;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.Doubles;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes values as MySQL shows them: on the wire, in casts to strings and in messages. */
public final class ValueText {
  /** Floating-point numbers further than this many places from the point get an exponent. */
  private static final int MAX_PLAIN_PLACES = 15;

  /** Numbers below this have digits that fit the bytes of a long. */
  private static final long WORD_LIMIT = 100_000_000;

  private static final long ZEROS = 0x3030_3030_3030_3030L;

  /** The text of any number or time in a long fits, and the word that its last part is put with. */
  private static final int ROOM = 48;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ValueText() {}

  /** The text of a value, or {@code NULL}. For messages, not for data paths. */
  public static String toString(Vector vector, int row, SqlType type) {
    if (vector.isNull(row)) {
      return "NULL";
    }
    ByteBuilder text = new ByteBuilder();
    append(vector, row, type, text);
    return text.toString();
  }

  /** Appends a value that is not NULL. */
  public static void append(Vector vector, int row, SqlType type, ByteBuilder out) {
    int start = out.length();
    if (type.kind() == TypeKind.JSON) {
      JsonText.append(Json.at(((BytesVector) vector).get(row, new Slice())), out);
    } else if (vector instanceof BytesVector strings) {
      out.append(strings.data(), strings.start(row), strings.end(row));
    } else if (vector instanceof DoubleVector doubles) {
      appendDouble(doubles.get(row), type, out);
    } else if (vector instanceof DecimalVector decimals) {
      if (decimals.isWide(row) || decimals.scale() != type.scale()) {
        appendDecimal(decimals.decimal(row), type.scale(), out);
      } else {
        appendDecimal(decimals.get(row), type.scale(), out);
      }
    } else {
      appendLong(((LongVector) vector).get(row), type, out);
    }
    if (type.zeroFill()) {
      fillWithZeros(start, type.displayWidth(), out);
    }
  }

  /** Puts zeros before the text that begins at {@code start}, up to a width. */
  public static void fillWithZeros(int start, int width, ByteBuilder out) {
    int length = out.length() - start;
    if (length < width) {
      byte[] data = out.reserve(width - length);
      System.arraycopy(data, start, data, start + width - length, length);
      Arrays.fill(data, start, start + width - length, (byte) '0');
      out.setLength(start + width);
    }
  }

  /** A string as a literal in a definition. */
  public static String quoted(String text) {
    String escaped =
        text.replace("\\", "\\\\")
            .replace("\0", "\\0")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("'", "''");
    return '\'' + escaped + '\'';
  }

  /** Appends a value of any type whose representation is LONG. */
  public static void appendLong(long value, SqlType type, ByteBuilder out) {
    switch (type.kind()) {
      case DATE -> out.setLength(putDate(value, out.reserve(ROOM), out.length()));
      case DATETIME, TIMESTAMP -> {
        byte[] data = out.reserve(ROOM);
        int at = putDate(DateTimes.date(value), data, out.length());
        data[at] = ' ';
        out.setLength(putTime(DateTimes.time(value), type.scale(), data, at + 1));
      }
      case TIME -> out.setLength(putTime(value, type.scale(), out.reserve(ROOM), out.length()));
      case YEAR -> appendDigits(value, type.unsigned() ? 4 : 1, out);
      case BIT, ENUM, SET -> appendString(value, type, out);
      default -> {
        if (value < 0 && type.unsigned()) {
          appendAscii(Long.toUnsignedString(value), out);
        } else {
          appendDecimal(value, 0, out);
        }
      }
    }
  }

  private static void appendString(long value, SqlType type, ByteBuilder out) {
    Members members = type.members();
    if (type.kind() == TypeKind.BIT) {
      for (long i = type.textLength() - 1; i >= 0; i--) {
        out.append((int) (value >>> (i * Byte.SIZE)));
      }
    } else if (type.kind() == TypeKind.SET) {
      int start = out.length();
      for (long rest = value; rest != 0; rest &= rest - 1) {
        (out.length() > start ? out.append(',') : out)
            .append(members.get(Long.numberOfTrailingZeros(rest)));
      }
    } else if (value > 0 && value <= members.size()) {
      out.append(members.get((int) value - 1));
    }
  }

  public static void appendDecimal(long unscaled, int scale, ByteBuilder out) {
    if (unscaled == Long.MIN_VALUE || scale > Decimals.LONG_DIGITS) {
      appendDecimal(BigDecimal.valueOf(unscaled, scale), scale, out);
      return;
    }
    byte[] data = out.reserve(ROOM);
    int at = putSign(unscaled, data, out.length());
    long magnitude = Math.abs(unscaled);
    if (scale == 0) {
      out.setLength(putDigits(magnitude, 1, data, at));
    } else {
      long unit = Decimals.powerOfTen(scale);
      at = putDigits(magnitude / unit, 1, data, at);
      data[at] = '.';
      out.setLength(putDigits(magnitude % unit, scale, data, at + 1));
    }
  }

  /** Appends a decimal rounded to that scale. */
  public static void appendDecimal(BigDecimal value, int scale, ByteBuilder out) {
    appendAscii(value.setScale(scale, RoundingMode.HALF_UP).toPlainString(), out);
  }

  public static void appendDouble(double value, SqlType type, ByteBuilder out) {
    if (type.scale() != SqlType.ANY_SCALE) {
      BigDecimal digits = Doubles.toDecimal(value);
      BigDecimal exact = digits.scale() > type.scale() ? new BigDecimal(value) : digits;
      appendAscii(exact.setScale(type.scale(), RoundingMode.HALF_EVEN).toPlainString(), out);
      return;
    }
    if (Double.doubleToRawLongBits(value) < 0) {
      out.append('-');
    }
    double magnitude = Math.abs(value);
    boolean isFloat = type.kind() == TypeKind.FLOAT;
    if (magnitude < (isFloat ? 1e6 : 1e15) && magnitude == Math.rint(magnitude)) {
      appendDigits((long) magnitude, 1, out);
      return;
    }
    BigDecimal digits =
        (isFloat ? Doubles.floatToDecimal(magnitude) : Doubles.toDecimal(magnitude))
            .stripTrailingZeros();
    int point = digits.precision() - digits.scale();
    if (point > -MAX_PLAIN_PLACES && (point <= MAX_PLAIN_PLACES || digits.scale() > 0)) {
      appendAscii(digits.toPlainString(), out);
    } else {
      appendAscii(withExponent(digits), out);
    }
  }

  public static String withExponent(BigDecimal digits) {
    int exponent = digits.precision() - digits.scale() - 1;
    return digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** Appends a number that is not negative, with leading zeros up to that width. */
  public static void appendDigits(long value, int width, ByteBuilder out) {
    out.setLength(putDigits(value, width, out.reserve(width + ROOM), out.length()));
  }

  // Each of the following writes where there is room, and returns the end of what it has written.

  private static int putSign(long value, byte[] data, int at) {
    data[at] = '-';
    return value < 0 ? at + 1 : at;
  }

  private static int putDate(long date, byte[] data, int start) {
    int at = putDigits(Dates.year(date), 4, data, start);
    return putPairs('-', Dates.month(date), Dates.day(date), data, at);
  }

  private static int putTime(long time, int fractionDigits, byte[] data, int start) {
    int at = putDigits(Times.hour(time), 2, data, putSign(time, data, start));
    at = putPairs(':', Times.minute(time), Times.second(time), data, at);
    if (fractionDigits <= 0) {
      return at;
    }
    long unit = Decimals.powerOfTen(Times.MAX_FRACTION_DIGITS - fractionDigits);
    data[at] = '.';
    return putDigits(Times.microsecond(time) / unit, fractionDigits, data, at + 1);
  }

  private static int putDigits(long value, int width, byte[] data, int start) {
    if (value < WORD_LIMIT && width <= Long.BYTES) {
      long digits = eightDigits(value);
      int dropped = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - width);
      WORD.set(data, start, (digits | ZEROS) >>> (dropped * Byte.SIZE));
      return start + Long.BYTES - dropped;
    }
    int at = putDigits(value / WORD_LIMIT, Math.max(0, width - Long.BYTES), data, start);
    WORD.set(data, at, eightDigits(value % WORD_LIMIT) | ZEROS);
    return at + Long.BYTES;
  }

  /**
   * A digit in each byte, the first in the lowest. The word is split into halves, quarters and
   * eighths, and one multiplication divides all the parts: by 100, and then by 10.
   */
  private static long eightDigits(long value) {
    long high = value / 10_000;
    long fours = high | (value - high * 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x7F_0000_007FL;
    return splitPairs(hundreds | (fours - hundreds * 100) << 16);
  }

  /** Makes two digits of the number below 100 in each quarter of a word. */
  private static long splitPairs(long pairs) {
    long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
    return tens | (pairs - tens * 10) << 8;
  }

  /** Two numbers of two digits, each after the separator. */
  private static int putPairs(long separator, long first, long second, byte[] data, int at) {
    long digits = splitPairs(first | second << 16) | ZEROS;
    WORD.set(
        data, at, separator | (digits & 0xFFFF) << 8 | separator << 24 | (digits >>> 16) << 32);
    return at + 6;
  }

  private static void appendAscii(String text, ByteBuilder out) {
    out.append(text.getBytes(US_ASCII));
  }
}
