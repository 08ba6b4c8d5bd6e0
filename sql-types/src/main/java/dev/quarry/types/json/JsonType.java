package dev.quarry.types.json;

import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The kinds of JSON value, each with the tag that it is stored under. Values of a lower rank are
 * less than all of a higher.
 */
public enum JsonType {
  NULL(0, 0),
  INTEGER(1, 1),
  UNSIGNED_INTEGER(2, 1),
  DOUBLE(3, 1),
  DECIMAL(4, 1),
  STRING(5, 2),
  OBJECT(6, 3),
  ARRAY(7, 4),
  BOOLEAN(8, 5),
  DATE(9, 6),
  TIME(10, 7),
  DATETIME(11, 8),
  BIT(12, 9),
  BLOB(13, 10),
  /** In the time zone of the session that made it. */
  TIMESTAMP(14, 8);

  private static final JsonType[] BY_TAG =
      Stream.of(values())
          .sorted(Comparator.comparingInt(type -> type.tag))
          .toArray(JsonType[]::new);

  final int tag;
  final int rank;

  JsonType(int tag, int rank) {
    this.tag = tag;
    this.rank = rank;
  }

  static JsonType ofTag(int tag) {
    return BY_TAG[tag];
  }

  public boolean isNumber() {
    return rank == INTEGER.rank;
  }

  public boolean isContainer() {
    return this == OBJECT || this == ARRAY;
  }
}
