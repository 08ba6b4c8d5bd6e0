package dev.quarry.types.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.memory.ByteArrays;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings, as ranges of one byte array. The vector either owns that array and is filled by
 * appending, or is a view: each row is then a code, the position of its string in another vector.
 */
public final class BytesVector extends Vector {
  private static final int[] NO_INTS = {};
  private static final byte[] NO_BYTES = {};

  private byte[] data = NO_BYTES;

  /** Row i of an owner lies between offsets i and i + 1. */
  private int[] offsets = {0};

  private int[] codes = NO_INTS;

  /** The vector that holds the bytes: this one, unless it is a view. */
  private BytesVector owner = this;

  private @Nullable Dictionary dictionary;

  /** The array that {@link #start} and {@link #end} point into. */
  public byte[] data() {
    return owner.data;
  }

  public int start(int row) {
    return owner == this ? offsets[row] : owner.offsets[codes[row]];
  }

  public int end(int row) {
    return owner == this ? offsets[row + 1] : owner.offsets[codes[row] + 1];
  }

  /** Points {@code view} at a row and returns it. */
  public Slice get(int row, Slice view) {
    return view.set(data(), start(row), end(row));
  }

  public String string(int row) {
    return new String(data(), start(row), end(row) - start(row), UTF_8);
  }

  /** Whether each row's bytes come after those of the row before, with not much between them. */
  public boolean liesInOrder() {
    if (owner == this || size == 0) {
      return true;
    }
    int[] own = codes;
    int signs = 0;
    for (int row = 1; row < size; row++) {
      signs |= own[row] - own[row - 1] - 1;
    }
    return signs >= 0 && own[size - 1] - own[0] < 2 * size;
  }

  /** The dictionary that {@link #codes} refer to, if there is one. */
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  public int[] codes() {
    return codes;
  }

  /**
   * Replaces the contents with rows from a dictionary, and returns the array to write their codes
   * into. Rows whose entry is NULL must then be made NULL.
   */
  public int[] resetToCodes(Dictionary source, int rows) {
    reset(rows);
    view(source.entries(), source);
    return codes;
  }

  private void view(BytesVector newOwner, @Nullable Dictionary newDictionary) {
    owner = newOwner;
    dictionary = newDictionary;
    if (codes.length < size) {
      codes = new int[offsets.length];
    }
  }

  public void append(byte[] bytes, int start, int end) {
    put(extend(1), bytes, start, end);
  }

  public void append(Slice value) {
    append(value.data(), value.start(), value.end());
  }

  public void append(String value) {
    appendUnboxed(value.getBytes(UTF_8));
  }

  @Override
  public void append(Vector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      BytesVector strings = (BytesVector) source;
      append(strings.data(), strings.start(row), strings.end(row));
    }
  }

  @Override
  public void appendNull() {
    super.appendNull();
    offsets[size] = offsets[size - 1];
  }

  private void put(int row, byte[] bytes, int start, int end) {
    assert owner == this : "a view cannot be appended to";
    int at = offsets[row];
    reserveBytes(at, end - start);
    copy(bytes, start, data, at, end - start);
    offsets[row + 1] = at + end - start;
  }

  /**
   * Two words cost less than a call. What they copy past the end is overwritten by the next row.
   */
  private static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length <= 2 * Long.BYTES
        && start <= from.length - 2 * Long.BYTES
        && at <= to.length - 2 * Long.BYTES) {
      long low = Ascii.word(from, start);
      long high = Ascii.word(from, start + Long.BYTES);
      Ascii.setWord(to, at, low);
      Ascii.setWord(to, at + Long.BYTES, high);
    } else {
      System.arraycopy(from, start, to, at, length);
    }
  }

  private void reserveBytes(int used, int more) {
    if (more > data.length - used) {
      data = ByteArrays.grow(data, (long) used + more);
    }
  }

  /**
   * Replaces the contents with the strings between neighbouring offsets, and takes over the arrays.
   */
  public void adopt(byte[] newData, int[] newOffsets) {
    clear();
    data = newData;
    offsets = newOffsets;
    adoptCapacity(newOffsets.length - 1);
  }

  /** Frees the room that was left for growth. */
  public void trim() {
    data = data.length == offsets[size] ? data : Arrays.copyOf(data, offsets[size]);
  }

  @Override
  public void clear() {
    super.clear();
    owner = this;
    dictionary = null;
  }

  @Override
  public void gather(Vector source, int[] rows, int count) {
    BytesVector strings = (BytesVector) source;
    reset(count);
    view(strings.owner, strings.dictionary);
    if (strings.owner == strings) {
      System.arraycopy(rows, 0, codes, 0, count);
    } else {
      int[] from = strings.codes;
      for (int i = 0; i < count; i++) {
        codes[i] = from[rows[i]];
      }
    }
    copyNulls(source, rows, count, 0);
  }

  @Override
  void fill(Vector source, int row) {
    BytesVector strings = (BytesVector) source;
    view(strings.owner, strings.dictionary);
    Arrays.fill(codes, 0, size, strings.owner == strings ? row : strings.codes[row]);
  }

  @Override
  void resizeValues(int newCapacity) {
    offsets = Arrays.copyOf(offsets, newCapacity + 1);
  }

  @Override
  void copyAll(Vector source, int first) {
    BytesVector strings = (BytesVector) source;
    if (strings.owner != strings) {
      copyRows(strings.owner, strings.codes, strings.size, first);
      return;
    }
    int at = offsets[first];
    int length = strings.offsets[strings.size];
    reserveBytes(at, length);
    System.arraycopy(strings.data, 0, data, at, length);
    for (int row = 1; row <= strings.size; row++) {
      offsets[first + row] = at + strings.offsets[row];
    }
  }

  @Override
  void copyRows(Vector source, int[] rows, int count, int first) {
    BytesVector strings = (BytesVector) source;
    assert owner == this : "a view cannot be appended to";
    // Finding all lengths first lets their cache misses overlap, and the array grow only once.
    long end = offsets[first];
    for (int i = 0; i < count; i++) {
      end += strings.end(rows[i]) - strings.start(rows[i]);
      offsets[first + i + 1] = (int) end;
    }
    if (end > data.length) {
      data = ByteArrays.grow(data, end);
    }
    byte[] from = strings.data();
    for (int i = 0; i < count; i++) {
      int at = offsets[first + i];
      copy(from, strings.start(rows[i]), data, at, offsets[first + i + 1] - at);
    }
  }

  @Override
  public long retainedBytes() {
    return data.length + ((long) offsets.length + codes.length) * Integer.BYTES;
  }

  @Override
  Object box(int row) {
    return ByteArrays.copy(data(), start(row), end(row));
  }

  @Override
  void appendUnboxed(Object value) {
    byte[] bytes = (byte[]) value;
    append(bytes, 0, bytes.length);
  }

  @Override
  public void makeRoomLike(Vector other) {
    super.makeRoomLike(other);
    int bytes = ((BytesVector) other).offsets[other.size];
    reserveBytes(0, bytes + bytes / 8);
  }
}
