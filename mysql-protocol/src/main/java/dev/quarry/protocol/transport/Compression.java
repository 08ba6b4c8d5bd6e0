package dev.quarry.protocol.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * The compressed protocol, which carries the stream of packets in frames of its own.
 *
 * <pre>
 * frame  length (3 bytes) | sequence number | length when inflated, or 0 if it is plain (3 bytes) | bytes
 * </pre>
 *
 * <p>A few kilobytes may inflate to 16 MB. So a frame is passed on in pieces, and only while the
 * channel is reading: the limits on packets then hold as they do without compression.
 */
public final class Compression extends ChannelDuplexHandler {
  private static final int HEADER_BYTES = 7;
  private static final int MAX_FRAME_BYTES = 0xFF_FFFF;
  private static final int MIN_COMPRESSED_BYTES = 50;
  private static final int MIN_PIECE_BYTES = 512;
  private static final int PIECE_BYTES = 64 << 10;

  private final Inflater inflater = new Inflater();
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private final ArrayDeque<ByteBuf> arrived = new ArrayDeque<>();
  private final ByteBuffer header =
      ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private int sequence;

  // What is left of the frame that is being read.
  private boolean deflated;
  private int sentBytes;
  private int inflatedBytes;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    arrived.add((ByteBuf) message);
    passOn(context);
  }

  @Override
  public void read(ChannelHandlerContext context) {
    if (!arrived.isEmpty()) {
      // The caller may be in the middle of taking a piece.
      context.executor().execute(() -> passOn(context));
    }
    context.read();
  }

  private void passOn(ChannelHandlerContext context) {
    try {
      while (!arrived.isEmpty() && context.channel().config().isAutoRead()) {
        ByteBuf in = arrived.element();
        if (sentBytes == 0 && inflatedBytes == 0 && in.isReadable()) {
          readHeader(in);
        } else if (!(deflated ? passInflated(in, context) : passPlain(in, context))) {
          arrived.remove().release();
        }
      }
    } catch (DataFormatException e) {
      release();
      context.fireExceptionCaught(new IOException(e));
    }
  }

  private void readHeader(ByteBuf in) {
    if (!header.put(in.readByte()).hasRemaining()) {
      sentBytes = header.getInt(0) & MAX_FRAME_BYTES;
      sequence = header.get(3) + 1;
      inflatedBytes = header.getInt(3) >>> Byte.SIZE;
      deflated = inflatedBytes > 0;
      header.clear();
      inflater.reset();
    }
  }

  /** Returns false if more input is needed. */
  private boolean passPlain(ByteBuf in, ChannelHandlerContext context) {
    int count = Math.min(sentBytes, in.readableBytes());
    if (count > 0) {
      sentBytes -= count;
      context.fireChannelRead(in.readRetainedSlice(count));
    }
    return count > 0;
  }

  /** Returns false if more input is needed. */
  private boolean passInflated(ByteBuf in, ChannelHandlerContext context)
      throws DataFormatException {
    if (sentBytes == 0 && inflatedBytes == 0) {
      return false;
    }
    int offered = Math.min(sentBytes, in.readableBytes());
    inflater.setInput(in.nioBuffer(in.readerIndex(), offered));
    // A piece waits at its full size, so little input gets a small one.
    byte[] piece =
        new byte[Math.min(inflatedBytes, Math.min(PIECE_BYTES, MIN_PIECE_BYTES + 8 * offered))];
    int made = inflater.inflate(piece);
    int taken = offered - inflater.getRemaining();
    in.skipBytes(taken);
    sentBytes -= taken;
    inflatedBytes -= made;
    if (made > 0) {
      context.fireChannelRead(Unpooled.wrappedBuffer(piece, 0, made));
    } else if (taken == 0 && (offered > 0 || sentBytes == 0)) {
      throw new DataFormatException("the frame has not the length that it states");
    }
    return made > 0 || taken > 0;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // it is the caller's promise
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    ByteBuf plain = (ByteBuf) message;
    try {
      ByteBuf frames = context.alloc().ioBuffer(HEADER_BYTES + plain.readableBytes());
      encode(plain, frames);
      context.write(frames, promise);
    } finally {
      plain.release();
    }
  }

  private void encode(ByteBuf plain, ByteBuf out) {
    while (plain.isReadable()) {
      ByteBuf frame = plain.readSlice(Math.min(MAX_FRAME_BYTES, plain.readableBytes()));
      int length = frame.readableBytes();
      int deflatedLength = deflate(frame, out.ensureWritable(HEADER_BYTES + length));
      out.writeMediumLE(deflatedLength).writeByte(sequence++);
      if (deflatedLength < length) {
        out.writeMediumLE(length).writerIndex(out.writerIndex() + deflatedLength);
      } else {
        out.writeMediumLE(0).writeBytes(frame);
      }
    }
  }

  /** Writes behind the room for a header. Returns the frame's own length if nothing is gained. */
  private int deflate(ByteBuf frame, ByteBuf out) {
    int length = frame.readableBytes();
    if (length < MIN_COMPRESSED_BYTES) {
      return length;
    }
    deflater.reset();
    deflater.setInput(frame.nioBuffer());
    deflater.finish();
    ByteBuffer room = out.nioBuffer(out.writerIndex() + HEADER_BYTES, length);
    int written = 0;
    while (!deflater.finished() && room.hasRemaining()) {
      written += deflater.deflate(room);
    }
    return written;
  }

  private void release() {
    arrived.forEach(ByteBuf::release);
    arrived.clear();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    release();
    inflater.end();
    deflater.end();
  }
}
