package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.memory.ByteArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A reusable, growing byte array. */
public final class ByteBuilder {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Slice view = new Slice();
  private byte[] data = new byte[32];
  private int length;

  /** The backing array, valid until the next append. */
  public byte[] data() {
    return data;
  }

  public int length() {
    return length;
  }

  /** Cuts the contents short, or takes in bytes that were written after {@link #reserve}. */
  public void setLength(int newLength) {
    length = newLength;
  }

  public ByteBuilder clear() {
    length = 0;
    return this;
  }

  /** Makes room for that many more bytes, and returns the array to write them into. */
  public byte[] reserve(int more) {
    if (more > data.length - length) {
      data = ByteArrays.grow(data, (long) length + more);
    }
    return data;
  }

  /** Appends the low eight bits. */
  public ByteBuilder append(int value) {
    reserve(1)[length++] = (byte) value;
    return this;
  }

  /** Appends the lowest bytes of a word, the lowest first. */
  public void appendWord(long word, int count) {
    WORD.set(reserve(Long.BYTES), length, word);
    length += count;
  }

  public ByteBuilder append(byte[] bytes, int start, int end) {
    System.arraycopy(bytes, start, reserve(end - start), length, end - start);
    length += end - start;
    return this;
  }

  public ByteBuilder append(byte[] bytes) {
    return append(bytes, 0, bytes.length);
  }

  public ByteBuilder append(Slice bytes) {
    return append(bytes.data(), bytes.start(), bytes.end());
  }

  /** The contents, valid until the next change. */
  public Slice slice() {
    return view.set(data, 0, length);
  }

  public byte[] toBytes() {
    return ByteArrays.copy(data, 0, length);
  }

  @Override
  public String toString() {
    return new String(data, 0, length, UTF_8);
  }
}
