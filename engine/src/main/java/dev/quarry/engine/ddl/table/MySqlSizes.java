package dev.quarry.engine.ddl.table;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;

/** The bytes that MySQL gives a value, by which its limits on keys and rows are measured. */
final class MySqlSizes {
  private static final int DIGITS_PER_WORD = 9;

  /** A length of up to four bytes, and a pointer. */
  private static final int TEXT_REFERENCE = 12;

  private MySqlSizes() {}

  static long inKey(SqlType type) {
    int fraction = (type.scale() + 1) / 2;
    return switch (type.kind()) {
      case NULL -> 0;
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> Integers.bits(type.kind()) / Byte.SIZE;
      case DECIMAL -> digits(type.precision() - type.scale()) + digits(type.scale());
      case FLOAT -> Float.BYTES;
      case DOUBLE -> Double.BYTES;
      case BIT -> type.textLength();
      case YEAR -> 1;
      case ENUM -> type.members().size() > 0xFF ? 2 : 1;
      case SET ->
          type.members().size() > Integer.SIZE
              ? Long.BYTES
              : (type.members().size() + 7) / Byte.SIZE;
      case DATE -> 3;
      case TIME -> 3 + fraction;
      case TIMESTAMP -> 4 + fraction;
      case DATETIME -> 5 + fraction;
      case CHAR, VARCHAR -> type.length() * type.collation().characterSet().maxBytes();
      case TEXT, JSON -> TEXT_REFERENCE;
    };
  }

  static long inRow(SqlType type) {
    long bytes = inKey(type);
    return type.kind() != TypeKind.VARCHAR ? bytes : bytes + (bytes > 0xFF ? 2 : 1);
  }

  private static int digits(int count) {
    return count / DIGITS_PER_WORD * Integer.BYTES + (count % DIGITS_PER_WORD + 1) / 2;
  }
}
