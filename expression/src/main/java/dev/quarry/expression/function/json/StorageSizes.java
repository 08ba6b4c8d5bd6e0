package dev.quarry.expression.function.json;

import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.number.Decimals;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** The bytes that MySQL's binary form of a document takes, which JSON_STORAGE_SIZE reports. */
final class StorageSizes {
  private static final int SMALL_LIMIT = 0xFFFF;
  private static final int DIGITS_PER_WORD = 9;

  private StorageSizes() {}

  static long of(Json document) {
    return 1 + ofValue(document);
  }

  private static long ofValue(Json value) {
    return switch (value.type()) {
      case NULL, BOOLEAN -> 1;
      case INTEGER ->
          value.longValue() == (short) value.longValue()
              ? Short.BYTES
              : value.longValue() == (int) value.longValue() ? Integer.BYTES : Long.BYTES;
      case UNSIGNED_INTEGER ->
          value.longValue() >>> Short.SIZE == 0
              ? Short.BYTES
              : value.longValue() >>> Integer.SIZE == 0 ? Integer.BYTES : Long.BYTES;
      case DOUBLE -> Double.BYTES;
      case STRING -> withLength(value.bytes().length());
      case BIT, BLOB -> 1 + withLength(value.bytes().length());
      case DATE, TIME, DATETIME, TIMESTAMP -> 1 + withLength(Long.BYTES);
      case DECIMAL -> {
        BigDecimal number = value.decimalValue();
        yield 1
            + withLength(
                2
                    + ofDigits(Math.max(1, Decimals.integerDigits(number)))
                    + ofDigits(number.scale()));
      }
      case ARRAY, OBJECT -> {
        long[] items =
            IntStream.range(0, value.size()).mapToLong(i -> ofValue(value.get(i))).toArray();
        long small = ofContainer(value, items, Short.BYTES);
        yield small <= SMALL_LIMIT ? small : ofContainer(value, items, Integer.BYTES);
      }
    };
  }

  /** A count and a size, an entry for each key and value, then what does not fit into its entry. */
  private static long ofContainer(Json container, long[] items, int offsetBytes) {
    long size = 2L * offsetBytes;
    for (int i = 0; i < items.length; i++) {
      JsonType type = container.get(i).type();
      boolean inEntry =
          items[i] <= offsetBytes
              && (type.isNumber() || type == JsonType.NULL || type == JsonType.BOOLEAN);
      size += 1 + offsetBytes + (inEntry ? 0 : items[i]);
      if (container.type() == JsonType.OBJECT) {
        size += offsetBytes + Short.BYTES + container.key(i).bytes().length();
      }
    }
    return size;
  }

  /** A length takes a byte for each seven of its bits. */
  private static long withLength(int bytes) {
    return bytes + (Integer.SIZE - Integer.numberOfLeadingZeros(bytes | 1) + 6L) / 7;
  }

  private static int ofDigits(int digits) {
    return digits / DIGITS_PER_WORD * Integer.BYTES + (digits % DIGITS_PER_WORD + 1) / 2;
  }
}
