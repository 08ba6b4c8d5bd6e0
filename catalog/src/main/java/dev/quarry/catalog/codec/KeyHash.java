package dev.quarry.catalog.codec;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Collator;
import dev.quarry.types.text.Recoder;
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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * MySQL's hash for PARTITION BY KEY, which is taken of the bytes in which MySQL stores each value.
 * It decides where rows are kept, and so is part of the storage format. Used by one thread at a
 * time.
 */
public final class KeyHash {
  private static final long FNV_BASIS = 0xCBF29CE484222325L;
  private static final long FNV_PRIME = 0x100000001B3L;
  private static final int DIGITS_PER_WORD = 9;

  private static final Map<Collation, byte[]> BYTE_WEIGHTS = new ConcurrentHashMap<>();

  /** MySQL takes the bytes of a number for text in latin1_swedish_ci. */
  private static final byte[] LATIN1_WEIGHTS = latin1Weights();

  private final List<SqlType> types;
  private final boolean oldHash;
  private final ByteBuilder bytes = new ByteBuilder();
  private long hash;
  private long step;

  public KeyHash(Partitioning partitioning) {
    types = Lists.map(partitioning.columns(), Column::type);
    oldHash = partitioning.scheme().oldHash();
  }

  private static byte[] weightsOf(int unit, Collation collation) {
    byte[] text =
        new Recoder()
            .decode(Slice.of(new byte[] {(byte) unit}), collation.characterSet())
            .toBytes();
    ByteBuilder weights = new ByteBuilder();
    collation.collator().appendWeights(text, 0, text.length, weights);
    return weights.toBytes();
  }

  /**
   * For a character set of single bytes, MySQL's weight in place of each of Quarry's: the lowest
   * byte that has it.
   */
  private static byte[] byteWeights(Collation collation) {
    byte[] lowest = new byte[Character.MAX_VALUE + 1];
    for (int unit = 0xFF; unit >= 0; unit--) {
      byte[] weights = weightsOf(unit, collation);
      if (weights.length == Character.BYTES) {
        lowest[weightAt(weights, 0)] = (byte) unit;
      }
    }
    return lowest;
  }

  private static byte[] latin1Weights() {
    byte[] lowest = byteWeights(Collation.LATIN1_SWEDISH_CI);
    byte[] all = new byte[0x100];
    for (int unit = 0; unit < all.length; unit++) {
      all[unit] = lowest[weightAt(weightsOf(unit, Collation.LATIN1_SWEDISH_CI), 0)];
    }
    return all;
  }

  private static int weightAt(byte[] weights, int at) {
    return (weights[at] & 0xFF) << Byte.SIZE | (weights[at + 1] & 0xFF);
  }

  /** The same for rows whose values are equal. It has 32 bits. */
  public long of(Vector[] values, int row) {
    hash = 1;
    step = 4;
    for (int i = 0; i < values.length; i++) {
      bytes.clear();
      if (values[i].isNull(row)) {
        hash ^= hash << 1 | 1;
      } else if (values[i] instanceof BytesVector text) {
        addText(text, row, types.get(i));
      } else {
        addFixed(values[i], row, types.get(i));
      }
    }
    return hash & 0xFFFF_FFFFL;
  }

  private void add(byte unit) {
    hash ^= ((hash & 63) + step) * (unit & 0xFF) + (hash << 8);
    step += 3;
  }

  private void addText(BytesVector text, int row, SqlType type) {
    Collation collation = type.collation();
    Collator collator = collation.collator();
    byte[] space = {' '};
    collator.appendWeights(space, 0, 1, bytes);
    byte[] padding = bytes.toBytes();
    collator.appendWeights(text.data(), text.start(row), text.end(row), bytes.clear());
    if (type.kind() == TypeKind.CHAR && !collation.padSpace() && collation != Collation.BINARY) {
      // MySQL hashes the spaces that fill the column's bytes. They are counted by weights here,
      // since equal strings may differ in their bytes.
      while (bytes.length()
          < type.length() * collation.characterSet().maxBytes() * padding.length) {
        bytes.append(padding);
      }
    }
    int end = bytes.length();
    byte[] weights = bytes.data();
    while (collation.padSpace()
        && end >= padding.length
        && Arrays.equals(weights, end - padding.length, end, padding, 0, padding.length)) {
      end -= padding.length;
    }
    if (padding.length == 1) {
      for (int at = 0; at < end; at++) {
        add(weights[at]);
      }
    } else if (!collation.padSpace()) {
      hash ^= FNV_BASIS;
      for (int at = 0; at < end; at += Character.BYTES) {
        hash = (hash ^ weightAt(weights, at)) * FNV_PRIME;
      }
    } else if (collation.characterSet().maxBytes() == 1) {
      byte[] lowest = BYTE_WEIGHTS.computeIfAbsent(collation, KeyHash::byteWeights);
      for (int at = 0; at < end; at += Character.BYTES) {
        add(lowest[weightAt(weights, at)]);
      }
    } else {
      int lowByteFirst = collation.name().endsWith("_GENERAL_CI") ? 1 : 0;
      for (int at = 0; at < end; at++) {
        add(weights[at ^ lowByteFirst]);
      }
    }
  }

  private void addFixed(Vector values, int row, SqlType type) {
    if (values instanceof DoubleVector doubles) {
      double value = doubles.get(row) + 0.0;
      if (type.kind() == TypeKind.FLOAT) {
        bytes.appendWord(Float.floatToIntBits((float) value), Float.BYTES);
      } else {
        bytes.appendWord(Double.doubleToLongBits(value), Double.BYTES);
      }
    } else if (values instanceof DecimalVector decimals) {
      storeDecimal(decimals.decimal(row), type);
    } else {
      store(((LongVector) values).get(row), type);
    }
    TypeKind kind = type.kind();
    boolean asText =
        !oldHash && (kind == TypeKind.DATE || (kind.isNumeric() && kind != TypeKind.BIT));
    int end = bytes.length();
    while (asText && end > 0 && bytes.data()[end - 1] == ' ') {
      end--;
    }
    for (int at = 0; at < end; at++) {
      add(asText ? LATIN1_WEIGHTS[bytes.data()[at] & 0xFF] : bytes.data()[at]);
    }
  }

  private void store(long value, SqlType type) {
    switch (type.kind()) {
      case YEAR -> bytes.append(value == 0 ? 0 : (int) value - 1900);
      case BIT -> storeBigEndian(value, Long.BYTES);
      case ENUM -> bytes.appendWord(value, type.members().size() < 256 ? 1 : 2);
      case SET ->
          bytes.appendWord(value, type.members().size() > 32 ? 8 : (type.members().size() + 7) / 8);
      case DATE -> bytes.appendWord(value, 3);
      case DATETIME -> {
        long date = DateTimes.date(value);
        long day = (Dates.year(date) * 13L + Dates.month(date)) << 5 | Dates.day(date);
        storeBigEndian(1L << 39 | day << 17 | clock(DateTimes.time(value)), 5);
        storeFraction(DateTimes.time(value), type);
      }
      case TIMESTAMP -> {
        storeBigEndian(value == 0 ? 0 : DateTimes.epochSecond(value), 4);
        storeFraction(DateTimes.time(value), type);
      }
      case TIME -> {
        int fractionBytes = (type.scale() + 1) / 2;
        long magnitude =
            clock(Math.abs(value)) << (Byte.SIZE * fractionBytes)
                | fraction(Math.abs(value), fractionBytes);
        storeBigEndian(
            (1L << (23 + Byte.SIZE * fractionBytes)) + Long.signum(value) * magnitude,
            3 + fractionBytes);
      }
      default -> bytes.appendWord(value, Integers.bits(type.kind()) / Byte.SIZE);
    }
  }

  private static long clock(long time) {
    return (long) Times.hour(time) << 12 | (long) Times.minute(time) << 6 | Times.second(time);
  }

  private static long fraction(long time, int length) {
    return Times.microsecond(time) / LongMath.pow(100, 3 - length);
  }

  private void storeFraction(long time, SqlType type) {
    int length = (type.scale() + 1) / 2;
    storeBigEndian(fraction(time, length), length);
  }

  /** Groups of nine digits, counted from the point, with all bits inverted if negative. */
  private void storeDecimal(BigDecimal value, SqlType type) {
    String digits =
        Strings.padStart(
            value.setScale(type.scale(), RoundingMode.DOWN).unscaledValue().abs().toString(),
            type.precision(),
            '0');
    int at = 0;
    for (int end = (type.precision() - type.scale()) % DIGITS_PER_WORD;
        at < type.precision();
        end = Math.min(end + DIGITS_PER_WORD, type.precision())) {
      if (end > at) {
        long group = Long.parseLong(digits, at, end, 10);
        storeBigEndian(value.signum() < 0 ? ~group : group, Math.min(4, (end - at + 1) / 2));
      }
      at = end;
    }
    bytes.data()[0] ^= (byte) 0x80;
  }

  private void storeBigEndian(long value, int length) {
    for (int i = length - 1; i >= 0; i--) {
      bytes.append((int) (value >> (Byte.SIZE * i)));
    }
  }
}
