package dev.quarry.protocol;

import dev.quarry.types.TypeKind;

/** The protocol's numbers for types. */
final class WireTypes {
  static final int DECIMAL = 0;
  static final int TINY = 1;
  static final int SHORT = 2;
  static final int LONG = 3;
  static final int FLOAT = 4;
  static final int DOUBLE = 5;
  static final int NULL = 6;
  static final int TIMESTAMP = 7;
  static final int LONGLONG = 8;
  static final int INT24 = 9;
  static final int DATE = 10;
  static final int TIME = 11;
  static final int DATETIME = 12;
  static final int YEAR = 13;
  static final int BIT = 16;
  static final int JSON = 245;
  static final int NEW_DECIMAL = 246;
  static final int TINY_BLOB = 249;
  static final int MEDIUM_BLOB = 250;
  static final int LONG_BLOB = 251;
  static final int BLOB = 252;
  static final int VAR_STRING = 253;
  static final int STRING = 254;
  static final int GEOMETRY = 255;

  private WireTypes() {}

  static int of(TypeKind kind) {
    return switch (kind) {
      case NULL -> NULL;
      case TINYINT -> TINY;
      case SMALLINT -> SHORT;
      case MEDIUMINT -> INT24;
      case INT -> LONG;
      case BIGINT -> LONGLONG;
      case DECIMAL -> NEW_DECIMAL;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DATE -> DATE;
      case DATETIME -> DATETIME;
      case TIMESTAMP -> TIMESTAMP;
      case TIME -> TIME;
      case BIT -> BIT;
      case JSON -> JSON;
      case YEAR -> YEAR;
      case CHAR, ENUM, SET -> STRING;
      case VARCHAR -> VAR_STRING;
      case TEXT -> BLOB;
    };
  }

  /** The bytes that an integer type takes in binary form. */
  static int integerWidth(int type) {
    return switch (type) {
      case TINY -> 1;
      case SHORT, YEAR -> 2;
      case LONG, INT24 -> 4;
      default -> 8;
    };
  }
}
