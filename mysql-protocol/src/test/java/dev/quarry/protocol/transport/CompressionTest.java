package dev.quarry.protocol.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class CompressionTest {
  private final ByteArrayOutputStream received = new ByteArrayOutputStream();

  /** It stops reading after each piece, as a connection does whose input is waiting. */
  private final EmbeddedChannel receiver =
      new EmbeddedChannel(
          new Compression(),
          new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object message) {
              received.writeBytes(ByteBufUtil.getBytes((ByteBuf) message));
              ((ByteBuf) message).release();
              context.channel().config().setAutoRead(false);
            }
          });

  private static ByteBuf framed(byte[] plain) {
    EmbeddedChannel sender = new EmbeddedChannel(new Compression());
    sender.writeOutbound(Unpooled.wrappedBuffer(plain));
    return sender.readOutbound();
  }

  private void readOn() {
    while (!receiver.config().isAutoRead()) {
      receiver.config().setAutoRead(true);
      receiver.runPendingTasks();
    }
  }

  @Test
  void inflatesNoFurtherThanIsRead() {
    receiver.writeInbound(framed(new byte[20 << 20]));
    assertThat(received.size()).isBetween(1, 64 << 10);
    readOn();
    assertThat(received.size()).isEqualTo(20 << 20);
  }

  @Test
  void takesFramesThatArriveByteByByte() {
    String[] texts = {"short", "long ".repeat(50_000), "and short"};
    for (String text : texts) {
      ByteBuf frames = framed(text.getBytes(UTF_8));
      while (frames.isReadable()) {
        receiver.writeInbound(frames.readRetainedSlice(1));
        readOn();
      }
      frames.release();
    }
    assertThat(received.toString(UTF_8)).isEqualTo(String.join("", texts));
  }
}
