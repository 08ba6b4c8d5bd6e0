package dev.quarry.types;

/** A SQL type without its length, scale, sign or collation. */
public enum TypeKind {
  /** The type of the bare literal NULL. */
  NULL(Representation.LONG),
  TINYINT(Representation.LONG),
  SMALLINT(Representation.LONG),
  MEDIUMINT(Representation.LONG),
  INT(Representation.LONG),
  BIGINT(Representation.LONG),
  /** An unsigned integer whose length counts bits, and whose text is its bytes. */
  BIT(Representation.LONG),
  /** An unsigned integer: zero, or 1901 to 2155. */
  YEAR(Representation.LONG),
  /** The position of a member, from 1. Zero is the empty string that stands for a bad value. */
  ENUM(Representation.LONG),
  /** A bit for each member, the first lowest. */
  SET(Representation.LONG),
  DECIMAL(Representation.DECIMAL),
  FLOAT(Representation.DOUBLE),
  DOUBLE(Representation.DOUBLE),
  /** Packed as {@code year << 9 | month << 5 | day}, which keeps order and allows zero dates. */
  DATE(Representation.LONG),
  /** Packed as {@code date << 37 | microsecond of the day}. */
  DATETIME(Representation.LONG),
  /** Packed like DATETIME, and in UTC until a result leaves the session. */
  TIMESTAMP(Representation.LONG),
  /** Signed microseconds. */
  TIME(Representation.LONG),
  /** CHAR, or BINARY under the binary collation. */
  CHAR(Representation.BYTES),
  /** VARCHAR, or VARBINARY under the binary collation. */
  VARCHAR(Representation.BYTES),
  /** The TEXT types, or the BLOB types under the binary collation. The length is in bytes. */
  TEXT(Representation.BYTES),
  /** In its binary form. */
  JSON(Representation.BYTES);

  private final Representation representation;

  TypeKind(Representation representation) {
    this.representation = representation;
  }

  public Representation representation() {
    return representation;
  }

  public boolean isInteger() {
    return this == TINYINT
        || this == SMALLINT
        || this == MEDIUMINT
        || this == INT
        || this == BIGINT
        || this == BIT
        || this == YEAR;
  }

  public boolean isFloatingPoint() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isNumeric() {
    return isInteger() || this == DECIMAL || isFloatingPoint();
  }

  public boolean isTemporal() {
    return this == DATE || this == DATETIME || this == TIMESTAMP || this == TIME;
  }

  public boolean isString() {
    return this == CHAR || this == VARCHAR || this == TEXT;
  }

  /** Whether its values may be of any size, which keeps them from being keys as they are. */
  public boolean isLargeObject() {
    return this == TEXT || this == JSON;
  }

  public boolean isEnumeration() {
    return this == ENUM || this == SET;
  }

  /** Whether its values are strings, or are compared as strings with other strings. */
  public boolean hasCollation() {
    return isString() || isEnumeration();
  }
}
