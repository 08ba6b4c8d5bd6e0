package dev.quarry.protocol;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import io.netty.channel.Channel;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A file that a client sends as packets, the last one empty. The event loop adds them while there
 * is room, and a worker reads them.
 */
final class Upload extends InputStream {
  private static final int MAX_QUEUED_BYTES = 2 << 20;

  /** Counted for each packet besides its bytes, so that tiny ones also fill the queue. */
  private static final int PACKET_OVERHEAD = 64;

  private static final byte[] END = {};
  private static final byte[] ABORTED = {};

  private final Connection connection;
  private final Channel channel;
  private final BlockingQueue<byte[]> packets = new LinkedBlockingQueue<>();
  private final AtomicInteger queuedBytes = new AtomicInteger();

  // The event loop's. The worker reads the sequence number only after it has taken the end.
  private final Payload arriving = new Payload();
  private boolean allArrived;
  private int nextSequence;

  // The worker's.
  private byte[] current = new byte[0];
  private int position;

  Upload(Connection connection, Channel channel) {
    this.connection = connection;
    this.channel = channel;
  }

  void takeFrom(PacketReader input, long maxPacketBytes) {
    try {
      while (!allArrived
          && queuedBytes.get() < MAX_QUEUED_BYTES
          && input.read(arriving, maxPacketBytes)) {
        allArrived = arriving.remaining() == 0;
        nextSequence = arriving.nextSequence();
        queuedBytes.addAndGet(arriving.remaining() + PACKET_OVERHEAD);
        packets.add(allArrived ? END : arriving.readRest().toBytes());
        arriving.clear();
      }
    } catch (SqlException tooLarge) {
      connection.disconnect();
    }
  }

  void abort() {
    allArrived = true;
    packets.add(ABORTED);
  }

  @Override
  public int read() {
    return hasMore() ? current[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    if (length == 0) {
      return 0;
    }
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.length - position);
    System.arraycopy(current, position, target, offset, count);
    position += count;
    return count;
  }

  /** A file that breaks off is an error, never a short file. */
  private boolean hasMore() {
    if (position == current.length) {
      advance();
    }
    if (current == ABORTED) {
      throw new SqlException(ErrorCode.NET_READ_ERROR);
    }
    return current != END;
  }

  private boolean advance() {
    if (current == END || current == ABORTED) {
      return false;
    }
    Future<?> timeout =
        packets.isEmpty()
            ? channel
                .eventLoop()
                .schedule(
                    connection::disconnect,
                    connection.handler.limit(Limit.READ_SECONDS),
                    TimeUnit.SECONDS)
            : null;
    current = Uninterruptibles.takeUninterruptibly(packets);
    position = 0;
    if (timeout != null) {
      timeout.cancel(false);
    }
    int size = current.length + PACKET_OVERHEAD;
    int before = queuedBytes.getAndAdd(-size);
    if (before > MAX_QUEUED_BYTES / 2 && before - size <= MAX_QUEUED_BYTES / 2) {
      channel.eventLoop().execute(connection::takeInput);
    }
    return true;
  }

  /** Drops what has not been read, and returns the sequence number for the answer. */
  int skipRest() {
    while (advance()) {
      position = current.length;
    }
    return nextSequence;
  }
}
