package dev.quarry.files.parquet;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.time.Times;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a leaf of the schema, from its logical type or else from the older annotation.
 *
 * @param ticksPerSecond of a time
 * @param refusal what it is, if no SQL type can hold it
 */
record Meaning(SqlType type, long ticksPerSecond, @Nullable String refusal) {
  static final SqlType UUID = SqlType.string(TypeKind.CHAR, 36, Collation.UTF8MB4_0900_AI_CI);
  static final SqlType TRUTH = SqlType.integer(TypeKind.TINYINT, false).withDisplay(1, false);
  static final long NANOSECONDS = 1_000_000_000;

  private static final long MILLISECONDS = 1000;
  private static final SqlType TEXT =
      SqlType.string(TypeKind.TEXT, 0xFFFF_FFFFL, Collation.UTF8MB4_0900_AI_CI);
  private static final SqlType BYTES = TEXT.withCollation(Collation.BINARY);

  static Meaning of(SchemaElement leaf) {
    Meaning logical =
        leaf.isSetLogicalType() && leaf.getLogicalType().isSet()
            ? logical(leaf.getLogicalType())
            : null;
    if (logical != null) {
      return logical;
    }
    if (leaf.isSetConverted_type()) {
      return converted(leaf);
    }
    return switch (leaf.getType()) {
      case BOOLEAN -> plain(TRUTH);
      case INT32 -> plain(SqlType.INT);
      case INT64 -> plain(SqlType.BIGINT);
      case INT96 -> time(TypeKind.DATETIME, NANOSECONDS);
      case FLOAT -> plain(SqlType.FLOAT);
      case DOUBLE -> plain(SqlType.DOUBLE);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> plain(BYTES);
    };
  }

  /** Null where the physical type says all. */
  private static @Nullable Meaning logical(LogicalType type) {
    return switch (type.getSetField()) {
      case STRING, ENUM -> plain(TEXT);
      case JSON -> plain(SqlType.JSON);
      case UUID -> plain(UUID);
      case DATE -> plain(SqlType.DATE);
      case TIME -> time(TypeKind.TIME, ticks(type.getTIME().getUnit()));
      case TIMESTAMP -> time(TypeKind.DATETIME, ticks(type.getTIMESTAMP().getUnit()));
      case INTEGER -> integer(type.getINTEGER().getBitWidth(), !type.getINTEGER().isIsSigned());
      case DECIMAL -> decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
      case FLOAT16 -> refused("FLOAT16");
      default -> null;
    };
  }

  private static Meaning converted(SchemaElement leaf) {
    String name = leaf.getConverted_type().name();
    return switch (leaf.getConverted_type()) {
      case UTF8, ENUM -> plain(TEXT);
      case JSON -> plain(SqlType.JSON);
      case BSON -> plain(BYTES);
      case DATE -> plain(SqlType.DATE);
      case TIME_MILLIS -> time(TypeKind.TIME, MILLISECONDS);
      case TIME_MICROS -> time(TypeKind.TIME, Times.SECOND);
      case TIMESTAMP_MILLIS -> time(TypeKind.DATETIME, MILLISECONDS);
      case TIMESTAMP_MICROS -> time(TypeKind.DATETIME, Times.SECOND);
      case DECIMAL -> decimal(leaf.getPrecision(), leaf.getScale());
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          integer(Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("U"));
      default -> refused(name);
    };
  }

  private static Meaning plain(SqlType type) {
    return new Meaning(type, 0, null);
  }

  private static Meaning refused(String name) {
    return new Meaning(BYTES, 0, name);
  }

  private static long ticks(TimeUnit unit) {
    return unit.isSetMILLIS() ? MILLISECONDS : unit.isSetMICROS() ? Times.SECOND : NANOSECONDS;
  }

  private static Meaning time(TypeKind kind, long ticks) {
    return new Meaning(
        SqlType.time(kind, ticks == MILLISECONDS ? 3 : Times.MAX_FRACTION_DIGITS), ticks, null);
  }

  private static Meaning integer(int bits, boolean unsigned) {
    return plain(
        SqlType.integer(
            bits == Byte.SIZE
                ? TypeKind.TINYINT
                : bits == Short.SIZE
                    ? TypeKind.SMALLINT
                    : bits == Integer.SIZE ? TypeKind.INT : TypeKind.BIGINT,
            unsigned));
  }

  private static Meaning decimal(int precision, int scale) {
    return precision > SqlType.MAX_DECIMAL_PRECISION
            || scale > Math.min(precision, SqlType.MAX_DECIMAL_SCALE)
            || scale < 0
        ? refused("DECIMAL(" + precision + "," + scale + ")")
        : plain(SqlType.decimal(precision, scale));
  }
}
