package dev.quarry.expression.function;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;

/** How MySQL sees a type when it needs a number or a string of it. */
public final class Types {
  /** Unlike a column's, it is signed, and shown without leading zeros. */
  public static final SqlType COMPUTED_YEAR = SqlType.YEAR.withUnsigned(false);

  /** The digits that MySQL computes with, which are more than a column can have. */
  public static final int MAX_COMPUTED_DIGITS = 81;

  /** The most fraction digits that a decimal carries between operations. */
  private static final int MAX_WORKING_SCALE = 72;

  /** The most bytes of a VARCHAR result; a longer one is TEXT. */
  private static final long MAX_VARCHAR_BYTES = 65_535;

  public static final long MAX_TEXT_BYTES = 0xFFFF_FFFFL;

  private static final int DOUBLE_DIGITS = 17;

  private Types() {}

  /** A hexadecimal or bit literal is a binary string, marked as unsigned since it is also that. */
  public static boolean isBitLiteral(SqlType type) {
    return type.unsigned() && type.kind().isString();
  }

  /** The text of a date or time that a function has made, marked as having fraction digits. */
  public static SqlType asTemporalText(SqlType text) {
    return text.withWorkingScale(Times.MAX_FRACTION_DIGITS);
  }

  /** Whether a string counts as the number that all its digits spell, as a date does. */
  public static boolean isTemporalText(SqlType type) {
    return type.kind().isString() && type.workingScale() > 0;
  }

  /** Whether the bit operators work on a value's bytes, and not on a number. */
  public static boolean isBinaryString(SqlType type) {
    return type.kind().isString() && type.collation() == Collation.BINARY && !isBitLiteral(type);
  }

  /** The type of a value in arithmetic. */
  public static SqlType asNumber(SqlType type) {
    if (type.kind().isNumeric()) {
      return type;
    }
    if (!type.kind().isTemporal()) {
      return isBitLiteral(type) ? SqlType.UNSIGNED_BIGINT : SqlType.DOUBLE;
    }
    int digits = type.kind() == TypeKind.DATE ? 8 : type.kind() == TypeKind.TIME ? 7 : 14;
    return type.scale() == 0
        ? integer(digits, false)
        : SqlType.decimal(digits + type.scale(), type.scale());
  }

  /** A BIGINT of at most that many digits. */
  public static SqlType integer(long digits, boolean unsigned) {
    SqlType widest = unsigned ? SqlType.UNSIGNED_BIGINT : SqlType.BIGINT;
    return widest.withLength(Math.min(widest.length(), Math.max(1, digits)));
  }

  /** A DECIMAL that comes as near to the wanted size as the limits allow. */
  public static SqlType decimal(int integerDigits, int scale, int workingScale) {
    int shown = Math.min(scale, SqlType.MAX_DECIMAL_SCALE);
    int precision = Math.min(Math.max(1, integerDigits + shown), SqlType.MAX_DECIMAL_PRECISION);
    return SqlType.decimal(precision, shown)
        .withWorkingScale(Math.min(workingScale, MAX_WORKING_SCALE));
  }

  public static int integerDigits(SqlType exact) {
    return exact.precision() - exact.scale();
  }

  /** The type of a computed string of at most that many characters. */
  public static SqlType string(long length, Collation collation) {
    long bytes = Math.min(length, MAX_TEXT_BYTES) * collation.characterSet().maxBytes();
    return bytes > MAX_VARCHAR_BYTES
        ? SqlType.string(TypeKind.TEXT, Math.min(bytes, MAX_TEXT_BYTES), collation)
        : SqlType.string(TypeKind.VARCHAR, length, collation);
  }

  /** The fraction digits that a value keeps when it is read as a time. */
  public static int fractionDigits(SqlType type) {
    if (isBitLiteral(type)) {
      return 0;
    }
    return type.kind().hasCollation() || type.kind() == TypeKind.JSON
        ? Times.MAX_FRACTION_DIGITS
        : Math.min(type.scale(), Times.MAX_FRACTION_DIGITS);
  }

  /** A computed DOUBLE that is shown with that many fraction digits, if they can be fixed. */
  public static SqlType floatingPoint(int scale) {
    return scale >= SqlType.ANY_SCALE
        ? SqlType.DOUBLE
        : SqlType.floatingPoint(TypeKind.DOUBLE, DOUBLE_DIGITS + scale, scale);
  }
}
