package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import io.netty.buffer.ByteBuf;

/** One packet from the client, and a position in it. Reading past its end is the client's error. */
final class Payload {
  /** A buffer that has grown beyond this is not kept for the next packet. */
  static final int KEPT_BYTES = 64 << 10;

  /** A buffer that grows is there twice for a moment. */
  static final int MEMORY_PER_BYTE = 2;

  private final Slice view = new Slice();
  private ByteBuilder bytes = new ByteBuilder();
  private int position;
  private int nextSequence;

  void clear() {
    if (bytes.data().length > KEPT_BYTES) {
      bytes = new ByteBuilder();
      view.set(bytes.data(), 0, 0);
    }
    bytes.clear();
    position = 0;
  }

  void append(ByteBuf source, int count) {
    source.readBytes(bytes.reserve(count), bytes.length(), count);
    bytes.setLength(bytes.length() + count);
  }

  /** The sequence number that the answer starts with. */
  int nextSequence() {
    return nextSequence;
  }

  void setNextSequence(int sequence) {
    nextSequence = sequence;
  }

  Payload rewind() {
    position = 0;
    return this;
  }

  int remaining() {
    return bytes.length() - position;
  }

  /** Moves past that many bytes, and returns where they start. */
  int skip(long count) {
    if (count < 0 || count > remaining()) {
      throw new SqlException(ErrorCode.MALFORMED_PACKET);
    }
    position += (int) count;
    return position - (int) count;
  }

  /** One bit of a bitmap that was skipped. */
  boolean bit(int start, int index) {
    return ((bytes.data()[start + index / Byte.SIZE] >> (index % Byte.SIZE)) & 1) != 0;
  }

  int readByte() {
    return bytes.data()[skip(1)] & 0xFF;
  }

  /** An unsigned little-endian integer. */
  long readInteger(int width) {
    int start = skip(width);
    long value = 0;
    for (int i = width - 1; i >= 0; i--) {
      value = value << Byte.SIZE | (bytes.data()[start + i] & 0xFF);
    }
    return value;
  }

  /** A length-encoded integer. */
  long readLength() {
    int first = readByte();
    return switch (first) {
      case 0xFC -> readInteger(2);
      case 0xFD -> readInteger(3);
      case 0xFE -> readInteger(8);
      default -> first;
    };
  }

  /** A view that is valid until the next is read. */
  Slice readBytes(long count) {
    int start = skip(count);
    return view.set(bytes.data(), start, position);
  }

  Slice readSized() {
    return readBytes(readLength());
  }

  Slice readRest() {
    return readBytes(remaining());
  }

  /** Text up to a zero byte or the end of the packet. */
  String readTerminated() {
    int end = position;
    while (end < bytes.length() && bytes.data()[end] != 0) {
      end++;
    }
    String text = readBytes((long) end - position).toString();
    skip(Math.min(1, remaining()));
    return text;
  }
}
