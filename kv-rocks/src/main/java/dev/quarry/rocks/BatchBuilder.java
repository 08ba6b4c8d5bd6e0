package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Builds a write batch in RocksDB's serialised form, which the log keeps too, so that a commit
 * crosses into native code with all its writes at once.
 *
 * <pre>
 * batch   sequence number, left 0 (8 bytes) | record count (4 bytes, little-endian) | records
 * record  type (1 byte) | one or two strings, each after its length as a varint
 * </pre>
 */
final class BatchBuilder {
  static final byte DELETE = 0x0;
  static final byte PUT = 0x1;
  private static final byte MERGE = 0x2;
  static final byte DELETE_RANGE = 0xF;
  static final int HEADER_LENGTH = 12;
  private static final int MAX_VARINT_LENGTH = 5;
  private static final int INITIAL_CAPACITY = 2048;

  private ByteBuffer bytes = allocate(INITIAL_CAPACITY).position(HEADER_LENGTH);
  private int count;

  private static ByteBuffer allocate(int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }

  void put(Bytes key, Bytes value) {
    start(PUT, key.data(), key.length());
    append(value.data(), value.length());
  }

  void delete(Bytes key) {
    start(DELETE, key.data(), key.length());
  }

  void merge(byte[] key, byte[] value) {
    start(MERGE, key, key.length);
    append(value, value.length);
  }

  void deleteRange(KeyRange range) {
    start(DELETE_RANGE, range.low(), range.low().length);
    append(range.high(), range.high().length);
  }

  private void start(byte type, byte[] key, int length) {
    count++;
    reserve(1).put(type);
    append(key, length);
  }

  private void append(byte[] data, int length) {
    reserve(MAX_VARINT_LENGTH + length);
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes.put((byte) (rest | 0x80));
    }
    bytes.put((byte) rest).put(data, 0, length);
  }

  private ByteBuffer reserve(int more) {
    if (more > bytes.remaining()) {
      bytes = allocate(2 * bytes.position() + more).put(bytes.flip());
    }
    return bytes;
  }

  /** Each record takes one version of the store. */
  int count() {
    return count;
  }

  boolean isEmpty() {
    return count == 0;
  }

  byte[] toArray() {
    byte[] batch = new byte[bytes.position()];
    bytes.putInt(Long.BYTES, count).get(0, batch);
    return batch;
  }

  void clear() {
    if (bytes.capacity() > 16 * INITIAL_CAPACITY) {
      bytes = allocate(INITIAL_CAPACITY);
    }
    bytes.position(HEADER_LENGTH);
    count = 0;
  }
}
