package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;

/**
 * Joins the frames that arrive into packets. A frame is three bytes of length, a sequence number
 * and that many bytes; one of the greatest length is continued by the next.
 */
final class PacketReader {
  static final int HEADER_BYTES = 4;
  static final int MAX_FRAME_BYTES = 0xFF_FFFF;

  private final ArrayDeque<ByteBuf> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private int header;
  private int headerBytes;
  private int missingBytes;
  private long packetBytes;
  private int nextSequence;

  void add(ByteBuf bytes) {
    waiting.add(bytes);
    waitingBytes += bytes.readableBytes();
  }

  long waitingBytes() {
    return waitingBytes;
  }

  /** The sequence number that follows the last frame. */
  int nextSequence() {
    return nextSequence;
  }

  /**
   * Adds what has arrived to a packet, and returns whether it is whole. A packet beyond the limit
   * is dropped as it comes and refused at its end, when the client is listening again.
   */
  boolean read(Payload packet, int limit) {
    for (ByteBuf bytes = waiting.peek(); bytes != null; bytes = waiting.peek()) {
      int before = bytes.readableBytes();
      boolean whole =
          readFrame(bytes, packet, limit) && (header & MAX_FRAME_BYTES) < MAX_FRAME_BYTES;
      waitingBytes -= before - bytes.readableBytes();
      if (!bytes.isReadable()) {
        waiting.remove().release();
      }
      if (whole) {
        if (packetBytes > limit) {
          throw new SqlException(ErrorCode.PACKET_TOO_LARGE);
        }
        packetBytes = 0;
        packet.setNextSequence(nextSequence);
        return true;
      }
    }
    return false;
  }

  private boolean readFrame(ByteBuf bytes, Payload packet, int limit) {
    while (headerBytes < HEADER_BYTES) {
      if (!bytes.isReadable()) {
        return false;
      }
      header = header >>> Byte.SIZE | bytes.readByte() << 24;
      if (++headerBytes == HEADER_BYTES) {
        missingBytes = header & MAX_FRAME_BYTES;
        packetBytes += missingBytes;
        nextSequence = (header >>> 24) + 1;
      }
    }
    int count = Math.min(missingBytes, bytes.readableBytes());
    if (packetBytes > limit) {
      bytes.skipBytes(count);
    } else {
      packet.append(bytes, count);
    }
    missingBytes -= count;
    if (missingBytes == 0) {
      headerBytes = 0;
    }
    return missingBytes == 0;
  }

  void release() {
    waiting.forEach(ByteBuf::release);
    waiting.clear();
    waitingBytes = 0;
  }
}
