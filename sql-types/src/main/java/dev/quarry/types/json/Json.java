package dev.quarry.types.json;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value, as a view of its binary form. A member or an element is found without reading the
 * others, and is a value of this same form.
 *
 * <pre>
 * value      its type's tag (1 byte), then:
 * BOOLEAN, integer, temporal, DOUBLE    8 bytes: the long, the packed value or the double's bits
 * DECIMAL    the scale (1 byte) | the unscaled value in two's complement
 * STRING     UTF-8
 * BIT, BLOB  the number of MySQL's type (1 byte) | the bytes
 * ARRAY      depth (1 byte) | item count (4 bytes) | each item's end (4 bytes) | the items
 * OBJECT     the same, with two items for each member: its key as a STRING, and its value
 * </pre>
 *
 * Numbers are big-endian. Members are ordered by the length of their keys, then by their bytes.
 */
public final class Json {
  /** As in MySQL. */
  public static final int MAX_DEPTH = 100;

  public static final Json NULL = new Json(new byte[] {(byte) JsonType.NULL.tag});

  /** The order of an object's keys. */
  public static final Comparator<Json> KEY_ORDER =
      (a, b) ->
          a.length() != b.length()
              ? a.length() - b.length()
              : Arrays.compareUnsigned(a.data, a.start, a.end, b.data, b.start, b.end);

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int COUNT_AT = 2;
  private static final int ENDS_AT = COUNT_AT + Integer.BYTES;

  private final byte[] data;
  private final int start;
  private final int end;

  public Json(byte[] data, int start, int end) {
    this.data = data;
    this.start = start;
    this.end = end;
  }

  private Json(byte[] data) {
    this(data, 0, data.length);
  }

  /** A view of a value's binary form. */
  public static Json at(Slice binary) {
    return new Json(binary.data(), binary.start(), binary.end());
  }

  /** A BOOLEAN, an integer or a temporal value. */
  public static Json of(JsonType type, long value) {
    return new Json(
        ByteBuffer.allocate(1 + Long.BYTES).put((byte) type.tag).putLong(value).array());
  }

  public static Json of(double value) {
    return of(JsonType.DOUBLE, Double.doubleToLongBits(value));
  }

  public static Json of(BigDecimal value) {
    return new Json(
        new ByteBuilder()
            .append(JsonType.DECIMAL.tag)
            .append(value.scale())
            .append(value.unscaledValue().toByteArray())
            .toBytes());
  }

  public static Json string(String text) {
    return string(Slice.of(text));
  }

  public static Json string(Slice text) {
    return new Json(
        ByteBuffer.allocate(1 + text.length())
            .put((byte) JsonType.STRING.tag)
            .put(text.data(), text.start(), text.length())
            .array());
  }

  /** A BIT or a BLOB, which keeps the number of the column type that it came from. */
  public static Json opaque(JsonType type, int mySqlType, Slice bytes) {
    return new Json(new ByteBuilder().append(type.tag).append(mySqlType).append(bytes).toBytes());
  }

  public static Json array(List<Json> elements) {
    return container(JsonType.ARRAY, elements);
  }

  /** The map must be in {@link #KEY_ORDER}. */
  public static Json object(NavigableMap<Json, Json> members) {
    List<Json> items = new ArrayList<>(2 * members.size());
    members.forEach((key, value) -> Collections.addAll(items, key, value));
    return container(JsonType.OBJECT, items);
  }

  private static Json container(JsonType type, List<Json> items) {
    long length = ENDS_AT;
    int depth = 0;
    for (Json item : items) {
      length += Integer.BYTES + item.length();
      depth = Math.max(depth, item.depth());
    }
    if (depth == MAX_DEPTH) {
      throw new SqlException(ErrorCode.JSON_TOO_DEEP);
    }
    ByteBuffer out =
        ByteBuffer.allocate(Capacities.grow(0, length))
            .put((byte) type.tag)
            .put((byte) (depth + 1))
            .putInt(items.size());
    int itemEnd = ENDS_AT + items.size() * Integer.BYTES;
    for (Json item : items) {
      itemEnd += item.length();
      out.putInt(itemEnd);
    }
    items.forEach(item -> out.put(item.data, item.start, item.length()));
    return new Json(out.array());
  }

  public JsonType type() {
    return JsonType.ofTag(data[start]);
  }

  /** One for a scalar or an empty container. */
  public int depth() {
    return type().isContainer() ? data[start + 1] : 1;
  }

  private int length() {
    return end - start;
  }

  /** The binary form. */
  public Slice binary() {
    return new Slice().set(data, start, end);
  }

  /** Tells two views of one document apart. */
  int position() {
    return start;
  }

  public long longValue() {
    return (long) LONG.get(data, start + 1);
  }

  public double doubleValue() {
    return type() == JsonType.DOUBLE
        ? Double.longBitsToDouble(longValue())
        : decimalValue().doubleValue();
  }

  /** Of any number. A double counts as the shortest decimal that reads back as it. */
  public BigDecimal decimalValue() {
    return switch (type()) {
      case DOUBLE -> BigDecimal.valueOf(doubleValue());
      case DECIMAL ->
          new BigDecimal(new BigInteger(data, start + 2, length() - 2), data[start + 1]);
      default -> Integers.toDecimal(longValue(), type() == JsonType.UNSIGNED_INTEGER);
    };
  }

  /** The text of a STRING, or the contents of a BIT or a BLOB. */
  public Slice bytes() {
    return new Slice().set(data, start + (type() == JsonType.STRING ? 1 : 2), end);
  }

  int mySqlType() {
    return data[start + 1] & 0xFF;
  }

  /** The members of an object or the elements of an array. */
  public int size() {
    return itemCount() / (type() == JsonType.OBJECT ? 2 : 1);
  }

  private int itemCount() {
    return (int) INT.get(data, start + COUNT_AT);
  }

  private Json item(int index) {
    int ends = start + ENDS_AT;
    int from =
        index == 0
            ? ENDS_AT + itemCount() * Integer.BYTES
            : (int) INT.get(data, ends + (index - 1) * Integer.BYTES);
    return new Json(data, start + from, start + (int) INT.get(data, ends + index * Integer.BYTES));
  }

  /** An array's element, or the value of an object's member. */
  public Json get(int index) {
    return item(type() == JsonType.OBJECT ? 2 * index + 1 : index);
  }

  public Json key(int index) {
    return item(2 * index);
  }

  /** Null unless this is an object that has the key. */
  public @Nullable Json member(Json key) {
    int low = 0;
    int high = type() == JsonType.OBJECT ? size() - 1 : -1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = KEY_ORDER.compare(key(middle), key);
      if (order == 0) {
        return get(middle);
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return null;
  }

  /** A list that may be changed: an array's elements, or any other value as the only one. */
  public List<Json> elements() {
    List<Json> elements = new ArrayList<>();
    if (type() != JsonType.ARRAY) {
      elements.add(this);
    }
    for (int i = 0; type() == JsonType.ARRAY && i < size(); i++) {
      elements.add(get(i));
    }
    return elements;
  }

  /** A map that may be changed: an object's members, or none for any other value. */
  public NavigableMap<Json, Json> members() {
    NavigableMap<Json, Json> members = new TreeMap<>(KEY_ORDER);
    for (int i = 0; type() == JsonType.OBJECT && i < size(); i++) {
      members.put(key(i), get(i));
    }
    return members;
  }

  @Override
  public String toString() {
    ByteBuilder text = new ByteBuilder();
    JsonText.append(this, text);
    return text.toString();
  }
}
