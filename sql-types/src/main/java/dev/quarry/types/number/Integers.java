package dev.quarry.types.number;

import com.google.common.primitives.UnsignedLong;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.math.BigDecimal;

/** The ranges of the integer types. */
public final class Integers {
  private Integers() {}

  /** The bits that a value of an integer type, an ENUM or a SET needs. */
  public static int bits(SqlType type) {
    return switch (type.kind()) {
      case BIT -> (int) type.length();
      case SET -> type.members().size();
      default -> bits(type.kind());
    };
  }

  public static int bits(TypeKind kind) {
    return switch (kind) {
      case TINYINT -> 8;
      case SMALLINT, YEAR, ENUM -> 16;
      case MEDIUMINT -> 24;
      case INT -> 32;
      default -> 64;
    };
  }

  public static long min(SqlType type) {
    return type.unsigned() ? 0 : -1L << (bits(type) - 1);
  }

  /** For BIGINT UNSIGNED, the long with all bits set. */
  public static long max(SqlType type) {
    return type.unsigned() ? -1L >>> (Long.SIZE - bits(type)) : ~min(type);
  }

  /** Whether its longs cannot be read as signed: it is unsigned and has 64 bits. */
  public static boolean usesSignBit(SqlType type) {
    return type.unsigned()
        && type.representation() == Representation.LONG
        && bits(type) == Long.SIZE;
  }

  /** Whether the type has a signed value in its range. */
  public static boolean holds(SqlType type, long value) {
    return value >= min(type) && (value <= max(type) || usesSignBit(type));
  }

  /** Whether the type has a whole number in its range. */
  public static boolean holds(SqlType type, BigDecimal value) {
    return toDecimal(nearest(type, value), type.unsigned()).compareTo(value) == 0;
  }

  /** The number without its fraction, or the end of the type's range that it lies beyond. */
  public static long nearest(SqlType type, BigDecimal value) {
    return value
        .max(BigDecimal.valueOf(min(type)))
        .min(toDecimal(max(type), type.unsigned()))
        .longValue();
  }

  public static BigDecimal toDecimal(long value, boolean unsigned) {
    return unsigned && value < 0
        ? new BigDecimal(UnsignedLong.fromLongBits(value).bigIntegerValue())
        : BigDecimal.valueOf(value);
  }

  public static double toDouble(long value, boolean unsigned) {
    return unsigned ? UnsignedLong.fromLongBits(value).doubleValue() : (double) value;
  }
}
