package dev.quarry.protocol;

import static dev.quarry.protocol.PacketReader.HEADER_BYTES;
import static dev.quarry.protocol.PacketReader.MAX_FRAME_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.memory.ByteArrays;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;

/** Builds framed packets, one after another, in one buffer. */
final class PacketWriter {
  /** Lengths below this take one byte. */
  private static final int ONE_BYTE_LIMIT = 251;

  /** A buffer that has grown beyond this is not kept. */
  private static final int KEPT_BYTES = 256 << 10;

  private ByteBuilder bytes = new ByteBuilder();
  private int packetStart;
  private int sequence;

  /** The buffer, to append to the open packet. */
  ByteBuilder bytes() {
    return bytes;
  }

  void clear() {
    if (bytes.data().length > KEPT_BYTES) {
      bytes = new ByteBuilder();
    }
    bytes.clear();
    packetStart = 0;
  }

  void setSequence(int next) {
    sequence = next;
  }

  /** Opens a packet, in place of any that was left unfinished. */
  PacketWriter begin() {
    bytes.setLength(packetStart);
    return writeInteger(0, HEADER_BYTES);
  }

  void end() {
    int length = bytes.length() - packetStart - HEADER_BYTES;
    if (length < MAX_FRAME_BYTES) {
      putHeader(bytes.data(), packetStart, length, sequence++);
      packetStart = bytes.length();
    } else {
      endInFrames(length);
    }
  }

  private void endInFrames(int length) {
    int fullFrames = length / MAX_FRAME_BYTES;
    byte[] data = bytes.reserve(fullFrames * HEADER_BYTES);
    for (int frame = fullFrames; frame >= 0; frame--) {
      int start = packetStart + frame * (HEADER_BYTES + MAX_FRAME_BYTES);
      int size = Math.min(MAX_FRAME_BYTES, length - frame * MAX_FRAME_BYTES);
      if (frame > 0) {
        System.arraycopy(
            data, start + HEADER_BYTES - frame * HEADER_BYTES, data, start + HEADER_BYTES, size);
      }
      putHeader(data, start, size, sequence + frame);
    }
    sequence += fullFrames + 1;
    packetStart = bytes.length() + fullFrames * HEADER_BYTES;
    bytes.setLength(packetStart);
  }

  /** Adds packets that another writer has framed, and numbers them afresh. */
  void writePackets(byte[] framed) {
    bytes.setLength(packetStart);
    byte[] data = bytes.append(framed).data();
    while (packetStart < bytes.length()) {
      int at = packetStart;
      data[at + 3] = (byte) sequence++;
      packetStart +=
          HEADER_BYTES
              + ((data[at] & 0xFF) | (data[at + 1] & 0xFF) << 8 | (data[at + 2] & 0xFF) << 16);
    }
  }

  PacketWriter writeByte(int value) {
    bytes.append(value);
    return this;
  }

  /** Little-endian. */
  PacketWriter writeInteger(long value, int width) {
    bytes.appendWord(value, width);
    return this;
  }

  private static void putHeader(byte[] data, int position, int size, int number) {
    data[position] = (byte) size;
    data[position + 1] = (byte) (size >> 8);
    data[position + 2] = (byte) (size >> 16);
    data[position + 3] = (byte) number;
  }

  PacketWriter writeZeros(int count) {
    for (int i = 0; i < count; i++) {
      bytes.append(0);
    }
    return this;
  }

  /** A length-encoded integer, taken as unsigned. */
  PacketWriter writeLength(long value) {
    if (value >>> 24 != 0) {
      return writeByte(0xFE).writeInteger(value, 8);
    }
    if (value < ONE_BYTE_LIMIT) {
      return writeByte((int) value);
    }
    return value < 1 << 16
        ? writeByte(0xFC).writeInteger(value, 2)
        : writeByte(0xFD).writeInteger(value, 3);
  }

  PacketWriter writeBytes(byte[] value) {
    bytes.append(value);
    return this;
  }

  PacketWriter writeText(String text) {
    return writeBytes(text.getBytes(UTF_8));
  }

  PacketWriter writeSized(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return writeLength(encoded.length).writeBytes(encoded);
  }

  /** What another writer holds, after its length. */
  PacketWriter writeSized(PacketWriter other) {
    writeLength(other.bytes.length()).bytes.append(other.bytes.slice());
    return this;
  }

  /** A value's text after its length. */
  void writeSized(Vector vector, int row, SqlType type) {
    if (vector instanceof BytesVector strings && type.kind() != TypeKind.JSON) {
      int start = strings.start(row);
      int end = strings.end(row);
      writeLength((long) end - start).bytes.append(strings.data(), start, end);
      return;
    }
    int start = bytes.append(0).length();
    ValueText.append(vector, row, type, bytes);
    int length = bytes.length() - start;
    if (length < ONE_BYTE_LIMIT) {
      bytes.data()[start - 1] = (byte) length;
    } else {
      byte[] text = ByteArrays.copy(bytes.data(), start, start + length);
      bytes.setLength(start - 1);
      writeLength(length).bytes.append(text);
    }
  }
}
