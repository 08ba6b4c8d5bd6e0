package dev.quarry.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Utf8;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or an expression. Whether it can be NULL is not part of it.
 *
 * @param length the digits of a number, or the characters of a string (bytes for TEXT)
 * @param scale the fraction digits shown for a DECIMAL or a time; {@link #ANY_SCALE} for floats
 * @param workingScale the fraction digits that a DECIMAL's values carry. It exceeds {@code scale}
 *     after a division, until the value is rounded to be shown or stored
 * @param collation {@link Collation#BINARY} for all that is not text
 * @param displayWidth the width that ZEROFILL pads to, 1 for TINYINT(1), or the n of a TEXT(n) that
 *     has only been parsed; otherwise 0
 * @param members those of an ENUM or a SET; or the name of the shape that makes a LONGBLOB a
 *     geometry, and then its SRID if it has one
 */
public record SqlType(
    TypeKind kind,
    long length,
    int scale,
    int workingScale,
    boolean unsigned,
    Collation collation,
    int displayWidth,
    boolean zeroFill,
    Members members) {
  public static final int ANY_SCALE = 31;
  public static final int MAX_DECIMAL_PRECISION = 65;
  public static final int MAX_DECIMAL_SCALE = 30;

  public static final SqlType NULL = of(TypeKind.NULL, 0, 0);

  /** What predicates return: an integer that is 0 or 1. */
  public static final SqlType BOOLEAN = of(TypeKind.BIGINT, 1, 0);

  public static final SqlType INT = integer(TypeKind.INT, false);
  public static final SqlType BIGINT = integer(TypeKind.BIGINT, false);
  public static final SqlType UNSIGNED_BIGINT = integer(TypeKind.BIGINT, true);
  public static final SqlType FLOAT = of(TypeKind.FLOAT, 12, ANY_SCALE);
  public static final SqlType DOUBLE = of(TypeKind.DOUBLE, 22, ANY_SCALE);
  public static final SqlType JSON = of(TypeKind.JSON, 0xFFFF_FFFFL, 0);
  public static final SqlType DATE = of(TypeKind.DATE, 10, 0);

  public static final SqlType YEAR = of(TypeKind.YEAR, 4, 0).withUnsigned(true);

  /** A type with no display width and no members. */
  public SqlType(
      TypeKind kind,
      long length,
      int scale,
      int workingScale,
      boolean unsigned,
      Collation collation) {
    this(kind, length, scale, workingScale, unsigned, collation, 0, false, Members.NONE);
  }

  public static SqlType bit(int bits) {
    return of(TypeKind.BIT, bits, 0).withUnsigned(true);
  }

  /** FLOAT or DOUBLE that is rounded to, and shown with, that many fraction digits. */
  public static SqlType floatingPoint(TypeKind kind, int digits, int scale) {
    return of(kind, digits, scale);
  }

  /** ENUM or SET, whose length is that of its longest value. */
  public static SqlType enumeration(TypeKind kind, Members members, Collation collation) {
    IntStream lengths =
        members.names().stream()
            .mapToInt(
                name ->
                    collation == Collation.BINARY
                        ? name.length
                        : Utf8.length(name, 0, name.length));
    int length =
        kind == TypeKind.SET ? lengths.sum() + members.size() - 1 : lengths.max().orElse(0);
    return new SqlType(kind, length, 0, 0, true, collation, 0, false, members);
  }

  /** A LONGBLOB that holds only geometries of that shape. */
  public static SqlType geometry(Shape shape) {
    Members name = new Members(List.of(shape.name().getBytes(UTF_8)));
    return new SqlType(TypeKind.TEXT, 0xFFFF_FFFFL, 0, 0, false, Collation.BINARY, 0, false, name);
  }

  /** Null unless it is a geometry. */
  public @Nullable Shape shape() {
    return kind != TypeKind.TEXT || members.size() == 0 || collation != Collation.BINARY
        ? null
        : Shape.valueOf(new String(members.get(0), UTF_8));
  }

  /** The same geometry type, for values of one spatial reference system only. */
  public SqlType withSrid(long srid) {
    Members names = new Members(List.of(members.get(0), Long.toString(srid).getBytes(UTF_8)));
    return new SqlType(kind, length, 0, 0, false, collation, 0, false, names);
  }

  /** Null unless it is a geometry of one spatial reference system. */
  public @Nullable Long srid() {
    return members.size() < 2 || shape() == null
        ? null
        : Long.valueOf(new String(members.get(1), UTF_8));
  }

  private static SqlType of(TypeKind kind, long length, int scale) {
    return new SqlType(kind, length, scale, scale, false, Collation.BINARY);
  }

  public static SqlType integer(TypeKind kind, boolean unsigned) {
    int digits =
        switch (kind) {
          case TINYINT -> 3;
          case SMALLINT -> 5;
          case MEDIUMINT -> unsigned ? 8 : 7;
          case INT -> 10;
          case BIGINT -> unsigned ? 20 : 19;
          default -> throw new IllegalArgumentException(kind + " is not an integer");
        };
    return new SqlType(kind, digits, 0, 0, unsigned, Collation.BINARY);
  }

  public static SqlType decimal(int precision, int scale) {
    return of(TypeKind.DECIMAL, precision, scale);
  }

  /** DATETIME, TIMESTAMP or TIME with that many fraction digits. */
  public static SqlType time(TypeKind kind, int fractionDigits) {
    int whole = kind == TypeKind.TIME ? 10 : 19;
    return of(kind, fractionDigits == 0 ? whole : whole + 1 + fractionDigits, fractionDigits);
  }

  public static SqlType string(TypeKind kind, long length, Collation collation) {
    return new SqlType(kind, length, 0, 0, false, collation);
  }

  /** VARCHAR under the default collation. */
  public static SqlType varchar(long length) {
    return string(TypeKind.VARCHAR, length, Collation.UTF8MB4_0900_AI_CI);
  }

  public static SqlType varbinary(long length) {
    return string(TypeKind.VARCHAR, length, Collation.BINARY);
  }

  public Representation representation() {
    return kind.representation();
  }

  /** The digits of a number. */
  public int precision() {
    return kind == TypeKind.BIT ? (int) (length * Math.log10(2)) + 1 : (int) length;
  }

  /** The most characters that a value takes as text. */
  public long textLength() {
    if (kind == TypeKind.BIT) {
      return (length + Byte.SIZE - 1) / Byte.SIZE;
    }
    if (kind.isFloatingPoint() && scale != ANY_SCALE) {
      return length + 2;
    }
    boolean exact = kind == TypeKind.DECIMAL || kind.isInteger();
    return Math.max(
        displayWidth, exact ? length + (scale > 0 ? 1 : 0) + (unsigned ? 0 : 1) : length);
  }

  /** The bytes that a value takes in a file without separators: as many as the longest. */
  public long widthInFile() {
    return kind == TypeKind.BIT
        ? length
        : textLength() * (kind.hasCollation() ? collation.characterSet().maxBytes() : 1);
  }

  public SqlType withLength(long newLength) {
    return new SqlType(
        kind, newLength, scale, workingScale, unsigned, collation, displayWidth, zeroFill, members);
  }

  public SqlType withWorkingScale(int newScale) {
    return new SqlType(
        kind, length, scale, newScale, unsigned, collation, displayWidth, zeroFill, members);
  }

  public SqlType withUnsigned(boolean isUnsigned) {
    return new SqlType(
        kind, length, scale, workingScale, isUnsigned, collation, displayWidth, zeroFill, members);
  }

  public SqlType withCollation(Collation newCollation) {
    return new SqlType(
        kind, length, scale, workingScale, unsigned, newCollation, displayWidth, zeroFill, members);
  }

  public SqlType withDisplay(int width, boolean padded) {
    return new SqlType(
        kind, length, scale, workingScale, unsigned, collation, width, padded, members);
  }

  /** The type of a value that is computed from a column of this type. */
  public SqlType withoutDisplay() {
    return displayWidth == 0 ? this : withDisplay(0, false);
  }

  /** The type as SHOW CREATE TABLE spells it, without its collation. */
  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    boolean binary = collation == Collation.BINARY;
    String spelling =
        switch (kind) {
          case NULL -> "binary(0)";
          case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT ->
              displayWidth == 0 ? name : name + "(" + displayWidth + ")";
          case DATE, YEAR, JSON -> name;
          case BIT -> name + "(" + length + ")";
          case ENUM, SET -> name + members;
          case DECIMAL, FLOAT, DOUBLE ->
              scale == ANY_SCALE ? name : name + "(" + length + "," + scale + ")";
          case DATETIME, TIMESTAMP, TIME -> scale == 0 ? name : name + "(" + scale + ")";
          case CHAR -> (binary ? "binary(" : "char(") + length + ")";
          case VARCHAR -> (binary ? "varbinary(" : "varchar(") + length + ")";
          case TEXT ->
              shape() != null
                  ? shape().name().toLowerCase(Locale.ROOT)
                  : textSize() + (binary ? "blob" : "text");
        };
    boolean saysUnsigned =
        unsigned && kind.isNumeric() && kind != TypeKind.BIT && kind != TypeKind.YEAR;
    return spelling + (saysUnsigned ? " unsigned" : "") + (zeroFill ? " zerofill" : "");
  }

  private String textSize() {
    return length < 1 << 8 ? "tiny" : length < 1 << 16 ? "" : length < 1 << 24 ? "medium" : "long";
  }

  // Written out because planning compares types all the time, and a record's own are slow to warm
  // up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof SqlType type
            && kind == type.kind
            && length == type.length
            && scale == type.scale
            && workingScale == type.workingScale
            && unsigned == type.unsigned
            && collation == type.collation
            && displayWidth == type.displayWidth
            && zeroFill == type.zeroFill
            && (members == type.members || members.equals(type.members)));
  }

  @Override
  public int hashCode() {
    return (kind.name().hashCode() * 31 + Long.hashCode(length)) * 31 + scale;
  }
}
