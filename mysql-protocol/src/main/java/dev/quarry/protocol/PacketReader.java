package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the frames that arrive into packets. A frame is three bytes of length, a sequence number
 * and that many bytes; one of the greatest length is continued by the next.
 */
final class PacketReader {
  static final int HEADER_BYTES = 4;
  static final int MAX_FRAME_BYTES = 0xFF_FFFF;

  /** A packet up to this size takes nothing from the budget. */
  private static final int FREE_BYTES = 32 << 10;

  private final ArrayDeque<ByteBuf> waiting = new ArrayDeque<>();
  private final Reservation memory;

  /** Why the packet that is arriving is being dropped. */
  private @Nullable SqlException refusal;

  private long waitingBytes;
  private int header;
  private int headerBytes;
  private int missingBytes;
  private long packetBytes;
  private int nextSequence;

  PacketReader(MemoryBudget budget) {
    memory = new Reservation(budget);
  }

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
   * Adds what has arrived to a packet, and returns whether it is whole. A packet beyond the limit,
   * or for which there is no memory, is dropped as it comes and refused at its end, when the client
   * is listening again.
   */
  boolean read(Payload packet, long limit) {
    for (ByteBuf bytes = waiting.peek(); bytes != null; bytes = waiting.peek()) {
      int before = bytes.readableBytes();
      boolean whole =
          readFrame(bytes, packet, limit) && (header & MAX_FRAME_BYTES) < MAX_FRAME_BYTES;
      waitingBytes -= before - bytes.readableBytes();
      if (!bytes.isReadable()) {
        waiting.remove().release();
      }
      if (whole) {
        if (refusal != null) {
          throw refusal;
        }
        packetBytes = 0;
        packet.setNextSequence(nextSequence);
        return true;
      }
    }
    return false;
  }

  private boolean readFrame(ByteBuf bytes, Payload packet, long limit) {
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
    if (refusal == null && packetBytes > Math.min(limit, FREE_BYTES)) {
      makeRoom(packet, count, limit);
    }
    if (refusal != null) {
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

  private void makeRoom(Payload packet, int count, long limit) {
    try {
      if (packetBytes > limit) {
        throw new SqlException(ErrorCode.PACKET_TOO_LARGE);
      }
      memory.cover(Payload.MEMORY_PER_BYTE * ((long) packet.remaining() + count));
    } catch (SqlException tooLarge) {
      refusal = tooLarge;
      forget(packet);
    }
  }

  /** Clears a packet, and gives its memory back. */
  void forget(Payload packet) {
    packet.clear();
    memory.release();
  }

  boolean isInsidePacket() {
    return headerBytes > 0 || packetBytes > 0;
  }

  /** Takes out the bytes that have not been read. The caller releases them. */
  List<ByteBuf> drain() {
    List<ByteBuf> unread = List.copyOf(waiting);
    waiting.clear();
    waitingBytes = 0;
    return unread;
  }
}
