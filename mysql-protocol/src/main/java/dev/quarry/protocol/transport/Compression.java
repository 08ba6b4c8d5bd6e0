package dev.quarry.protocol.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * The compressed protocol, which carries the stream of packets in frames of its own.
 *
 * <pre>
 * frame  length (3 bytes) | sequence number | length when inflated, or 0 if it is plain (3 bytes) | bytes
 * </pre>
 */
public final class Compression extends ByteToMessageCodec<ByteBuf> {
  private static final int HEADER_BYTES = 7;
  private static final int MAX_FRAME_BYTES = 0xFF_FFFF;
  private static final int MIN_COMPRESSED_BYTES = 50;

  private final Inflater inflater = new Inflater();
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private int sequence;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws IOException {
    if (in.readableBytes() < HEADER_BYTES
        || in.readableBytes() < HEADER_BYTES + in.getUnsignedMediumLE(in.readerIndex())) {
      return;
    }
    int length = in.readUnsignedMediumLE();
    sequence = in.readByte() + 1;
    int inflatedLength = in.readUnsignedMediumLE();
    ByteBuf frame = in.readSlice(length);
    out.add(inflatedLength == 0 ? frame.retain() : inflate(frame, inflatedLength, context));
  }

  private ByteBuf inflate(ByteBuf frame, int length, ChannelHandlerContext context)
      throws IOException {
    ByteBuf plain = context.alloc().ioBuffer(length);
    try {
      inflater.reset();
      inflater.setInput(frame.nioBuffer());
      if (inflater.inflate(plain.nioBuffer(0, length)) != length) {
        throw new DataFormatException("the frame is short");
      }
      return plain.writerIndex(length);
    } catch (DataFormatException e) {
      plain.release();
      throw new IOException(e);
    }
  }

  @Override
  protected void encode(ChannelHandlerContext context, ByteBuf plain, ByteBuf out) {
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

  @Override
  public void handlerRemoved(ChannelHandlerContext context) throws Exception {
    super.handlerRemoved(context);
    inflater.end();
    deflater.end();
  }
}
