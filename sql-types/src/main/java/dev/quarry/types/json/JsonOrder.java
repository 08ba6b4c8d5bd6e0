package dev.quarry.types.json;

import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import java.util.Arrays;

/** Compares and hashes JSON values as MySQL does. Numbers of different types may be equal. */
public final class JsonOrder {
  private JsonOrder() {}

  public static int compare(Json left, Json right) {
    JsonType type = left.type();
    if (type.rank != right.type().rank) {
      return type.rank - right.type().rank;
    }
    return switch (type) {
      case NULL -> 0;
      case INTEGER, UNSIGNED_INTEGER, DOUBLE, DECIMAL ->
          isSignedLong(left) && isSignedLong(right)
              ? Long.compare(left.longValue(), right.longValue())
              : left.decimalValue().compareTo(right.decimalValue());
      case BOOLEAN, DATE, TIME, DATETIME, TIMESTAMP ->
          Long.compare(left.longValue(), right.longValue());
      case STRING, BIT, BLOB -> compare(left.bytes(), right.bytes());
      case OBJECT, ARRAY -> compareContainers(left, right);
    };
  }

  private static boolean isSignedLong(Json number) {
    return number.type() == JsonType.INTEGER
        || (number.type() == JsonType.UNSIGNED_INTEGER && number.longValue() >= 0);
  }

  private static int compare(Slice left, Slice right) {
    return Arrays.compareUnsigned(
        left.data(), left.start(), left.end(), right.data(), right.start(), right.end());
  }

  /** Objects go by their size first, and arrays by their elements first. */
  private static int compareContainers(Json left, Json right) {
    boolean objects = left.type() == JsonType.OBJECT;
    int order = objects ? left.size() - right.size() : 0;
    for (int i = 0; order == 0 && i < Math.min(left.size(), right.size()); i++) {
      order = objects ? compare(left.key(i), right.key(i)) : 0;
      order = order != 0 ? order : compare(left.get(i), right.get(i));
    }
    return order != 0 ? order : left.size() - right.size();
  }

  public static long hash(Json value) {
    return switch (value.type()) {
      case NULL -> 0;
      case INTEGER, UNSIGNED_INTEGER, DOUBLE, DECIMAL ->
          Double.doubleToLongBits(value.doubleValue() + 0.0);
      case BOOLEAN, DATE, TIME, DATETIME, TIMESTAMP -> value.longValue();
      case STRING, BIT, BLOB -> {
        Slice bytes = value.bytes();
        yield Collation.BINARY.collator().hash(bytes.data(), bytes.start(), bytes.end());
      }
      case OBJECT, ARRAY -> {
        long hash = value.size();
        for (int i = 0; i < value.size(); i++) {
          hash =
              31 * Long.rotateLeft(hash, 7)
                  + hash(value.get(i))
                  + (value.type() == JsonType.OBJECT ? hash(value.key(i)) : 0);
        }
        yield hash;
      }
    };
  }
}
