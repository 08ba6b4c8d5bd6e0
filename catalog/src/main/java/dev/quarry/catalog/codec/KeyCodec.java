package dev.quarry.catalog.codec;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Writes values so that their bytes sort as they do. No part is a prefix of another.
 *
 * <pre>
 * NULL               00
 * integer, temporal  02..09 and the low 8..1 bytes      below 0
 *                    0A..F5                             0 to 235
 *                    F6..FD and 1..8 bytes              up to 2^64 - 1
 * DECIMAL            its unscaled value as an integer, or beyond a signed long:
 *                    01, the inverted length, the bytes in two's complement, if negative
 *                    FE, the length, the bytes, if positive
 * DOUBLE             01 and 8 bytes, with the sign bit flipped, or all bits if negative
 * string             01 and its collation's sort key
 * </pre>
 *
 * Numbers are big-endian. A descending part has every bit inverted.
 */
public final class KeyCodec {
  private static final int NULL = 0x00;
  private static final int NOT_NULL = 0x01;
  private static final int WIDE_NEGATIVE = 0x01;
  private static final int ZERO = 0x0A;
  private static final int LAST_INLINE = 0xF5;
  private static final int WIDE_POSITIVE = 0xFE;

  private KeyCodec() {}

  /** Replaces the contents of {@code key} with the prefix of all entries of an index. */
  public static ByteBuilder startKey(Index index, ByteBuilder key) {
    appendBigEndian(index.storageId(), Keys.SPACE_LENGTH, key.clear());
    return key;
  }

  /** All entries of an index. */
  public static KeyRange range(Index index) {
    return KeyRange.ofSpace(index.storageId());
  }

  /** As {@link #startKey(Index, ByteBuilder)}, for the entries of one partition. */
  public static ByteBuilder startKey(Index index, int partitionId, ByteBuilder key) {
    appendInteger(partitionId, false, startKey(index, key));
    return key;
  }

  /** The entries of the partitions with the ids from one to another, both included. */
  public static KeyRange range(Index index, int firstId, int lastId) {
    ByteBuilder key = new ByteBuilder();
    return new KeyRange(
        startKey(index, firstId, key).toBytes(), startKey(index, lastId + 1, key).toBytes());
  }

  public static KeyRange range(Index index, Partition partition) {
    return range(index, partition.id(), partition.id());
  }

  /** Turns a prefix into the lowest key that is above all keys that start with it. */
  public static void advancePastPrefix(ByteBuilder prefix) {
    byte[] data = prefix.data();
    int last = prefix.length() - 1;
    while (data[last] == (byte) 0xFF) {
      last--;
    }
    data[last]++;
    prefix.setLength(last + 1);
  }

  /** Appends a value of the part's own type. */
  public static void append(IndexPart part, Vector values, int row, ByteBuilder key) {
    append(part.column().type(), part.descending(), part.prefixLength(), false, values, row, key);
  }

  /** Appends what the keys have in common of all strings that start with this one. */
  public static void appendStart(IndexPart part, Vector values, int row, ByteBuilder key) {
    append(part.column().type(), part.descending(), part.prefixLength(), true, values, row, key);
  }

  /**
   * Appends a value. All integer types share one form, so for an integer column {@code type} may be
   * the value's own, signed or not. A DECIMAL must have its column's scale, and a string is encoded
   * by the collation of {@code type}.
   */
  public static void append(
      SqlType type, boolean descending, Vector values, int row, ByteBuilder key) {
    append(type, descending, 0, false, values, row, key);
  }

  private static void append(
      SqlType type,
      boolean descending,
      int prefixLength,
      boolean isStart,
      Vector values,
      int row,
      ByteBuilder key) {
    int start = key.length();
    if (values.isNull(row)) {
      key.append(NULL);
    } else if (values instanceof DecimalVector decimals) {
      assert decimals.scale() == type.scale() : "the scale is not the column's";
      if (decimals.isWide(row)) {
        appendWide(decimals.decimal(row).unscaledValue(), key);
      } else {
        appendInteger(decimals.get(row), false, key);
      }
    } else if (values instanceof LongVector longs) {
      appendInteger(longs.get(row), type.unsigned(), key);
    } else if (values instanceof BytesVector text) {
      key.append(NOT_NULL);
      int end = text.end(row);
      if (prefixLength > 0 && end - text.start(row) > prefixLength) {
        end =
            type.collation() == Collation.BINARY
                ? text.start(row) + prefixLength
                : Utf8.skip(text.data(), text.start(row), end, prefixLength);
      }
      if (isStart) {
        type.collation().collator().appendKeyStart(text.data(), text.start(row), end, key);
      } else {
        type.collation().collator().appendSortKey(text.data(), text.start(row), end, key);
      }
    } else {
      // Adding zero turns -0.0 into the 0.0 that it equals.
      long bits = Double.doubleToLongBits(((DoubleVector) values).get(row) + 0.0);
      appendBigEndian(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE, Long.BYTES, key.append(NOT_NULL));
    }
    if (descending) {
      byte[] data = key.data();
      for (int i = start; i < key.length(); i++) {
        data[i] = (byte) ~data[i];
      }
    }
  }

  public static void appendNull(boolean descending, ByteBuilder key) {
    key.append(descending ? ~NULL : NULL);
  }

  static void appendInteger(long value, boolean unsigned, ByteBuilder key) {
    if (value < 0 && !unsigned) {
      int length = Math.max(1, significantBytes(~value));
      appendBigEndian(value, length, key.append(ZERO - length));
    } else if (value >= 0 && value <= LAST_INLINE - ZERO) {
      key.append(ZERO + (int) value);
    } else {
      int length = significantBytes(value);
      appendBigEndian(value, length, key.append(LAST_INLINE + length));
    }
  }

  private static void appendWide(BigInteger value, ByteBuilder key) {
    byte[] bytes = value.toByteArray();
    if (value.signum() < 0) {
      key.append(WIDE_NEGATIVE).append(~bytes.length).append(bytes);
    } else {
      key.append(WIDE_POSITIVE).append(bytes.length).append(bytes);
    }
  }

  private static int significantBytes(long value) {
    return Long.BYTES - Long.numberOfLeadingZeros(value) / Byte.SIZE;
  }

  private static void appendBigEndian(long value, int length, ByteBuilder key) {
    byte[] data = key.reserve(length);
    int at = key.length();
    for (int i = 0; i < length; i++) {
      data[at + i] = (byte) (value >> (Byte.SIZE * (length - 1 - i)));
    }
    key.setLength(at + length);
  }

  /** Whether {@link #readInteger} gives a part's value back. */
  static boolean isReversible(IndexPart part) {
    return part.column().type().representation() == Representation.LONG;
  }

  /** Appends a reversible part to {@code target}, if given, and returns where the next starts. */
  static int readInteger(byte[] key, int at, boolean descending, @Nullable LongVector target) {
    int flip = descending ? 0xFF : 0;
    int header = (key[at++] & 0xFF) ^ flip;
    if (header == NULL) {
      if (target != null) {
        target.appendNull();
      }
      return at;
    }
    long value = (long) header - ZERO;
    int length = 0;
    if (header < ZERO) {
      value = -1;
      length = ZERO - header;
    } else if (header > LAST_INLINE) {
      value = 0;
      length = header - LAST_INLINE;
    }
    if (target != null) {
      for (int i = 0; i < length; i++) {
        value = value << Byte.SIZE | ((key[at + i] & 0xFF) ^ flip);
      }
      target.append(value);
    }
    return at + length;
  }
}
