package dev.quarry.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.MoreExecutors;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.DeflaterInputStream;

/**
 * Feeds bytes to a connection that has no socket. It may answer with errors or hang up, but must
 * log no failure, and must give back all that it has reserved.
 *
 * <pre>
 * input  mode | the low 4 bytes of the capabilities | the stream
 * mode   1: log in first; 2: the stream is packets, each after one byte of length; the rest: the size of a read
 * </pre>
 */
public final class PacketFuzzTarget {
  private static final int LOGS_IN = 1;
  private static final int FRAMES = 2;
  private static final int PREFIX_BYTES = 5;
  private static final int PLAIN = Capabilities.PROTOCOL_41 | Capabilities.PLUGIN_AUTH;
  private static final ByteArrayOutputStream LOG = new ByteArrayOutputStream();

  private static WireServer server;

  private PacketFuzzTarget() {}

  public static void fuzzerInitialize() throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server =
        new WireServer(
            new WireSettings(address, "8.4.0", null, 1 << 20),
            peer -> new FakeSession(),
            MoreExecutors.newDirectExecutorService());
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < PREFIX_BYTES) {
      return;
    }
    PrintStream errors = System.err;
    System.setErr(new PrintStream(LOG));
    try {
      converse(Unpooled.wrappedBuffer(input));
    } finally {
      System.setErr(errors);
    }
    if (LOG.size() > 0 || server.inputMemory.used() != 0 || server.preparedStatements.get() != 0) {
      throw new AssertionError("The connection failed, or kept something: " + LOG.toString(UTF_8));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // this channel closes at once
  private static void converse(ByteBuf input) {
    int mode = input.readUnsignedByte();
    int capabilities = input.readIntLE();
    EmbeddedChannel channel =
        new EmbeddedChannel(false, false) {
          @Override
          protected void handleOutboundMessage(Object answer) {
            ((ByteBuf) answer).release();
          }
        };
    channel
        .pipeline()
        .addLast(new Connection(server, channel, new Peer(null, channel::close), new Unwaiting()));
    register(channel);
    ByteBuf stream = Unpooled.buffer();
    if ((mode & LOGS_IN) != 0) {
      frame(1, login(capabilities, "open", "00"), stream);
    }
    while ((mode & FRAMES) != 0 && input.isReadable()) {
      int length = Math.min(input.readUnsignedByte(), input.readableBytes());
      frame(0, input.readSlice(length), stream);
    }
    stream.writeBytes(input);
    int readBytes = mode >> 2 == 0 ? Integer.MAX_VALUE : mode >> 2;
    while (stream.isReadable() && channel.isOpen()) {
      channel.writeInbound(stream.readRetainedSlice(Math.min(readBytes, stream.readableBytes())));
    }
    channel.finishAndReleaseAll();
  }

  private static void register(EmbeddedChannel channel) {
    try {
      channel.register();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void frame(int sequence, ByteBuf payload, ByteBuf stream) {
    stream.writeMediumLE(payload.readableBytes()).writeByte(sequence).writeBytes(payload);
  }

  private static ByteBuf login(int capabilities, String user, String scramble) {
    return Unpooled.buffer()
        .writeIntLE(capabilities)
        .writeBytes(hex("00000001 ff"))
        .writeZero(23)
        .writeBytes((user + "\0").getBytes(UTF_8))
        .writeBytes(hex(scramble))
        .writeBytes("caching_sha2_password\0".getBytes(UTF_8));
  }

  /** Logins, each command, a parameter of each form, and a compressed frame. */
  public static List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (String user : List.of("open", "cached", "nobody")) {
      ByteBuf stream = Unpooled.buffer();
      frame(1, login(PLAIN, user, "20" + "5a".repeat(32)), stream);
      frame(3, Unpooled.wrappedBuffer(hex("02")), stream);
      frame(5, Unpooled.wrappedBuffer(hex("7077 00")), stream);
      seeds.add(seed(0, PLAIN, Arrays.copyOf(stream.array(), stream.readableBytes())));
    }
    seeds.add(
        commands(
            PLAIN,
            "03 61",
            "02 6462",
            "04 7400",
            "09",
            "0e",
            "1b 0000",
            "1f",
            "11 6f70656e00 00 646200 ff00",
            "",
            "01"));
    seeds.add(
        commands(
            PLAIN,
            "16 3f",
            "18 01000000 0000 6162",
            "17 01000000 01 01000000 00 01 fc00",
            "1c 01000000 01000000",
            "1a 01000000",
            "19 01000000"));
    seeds.add(
        commands(
            PLAIN | Capabilities.QUERY_ATTRIBUTES,
            "03 01 01 00 01 0100 016e 07 61",
            "16 3f",
            "17 01000000 08 01000000 01 00 01 0100 00 07"));
    for (String value :
        List.of(
            "0880 ffffffffffffffff",
            "0400 0000803f",
            "0500 000000000000f03f",
            "f600 042d312e35",
            "0a00 04e807021d",
            "0c00 0be807021d01020304000000",
            "0b00 0c010100000001020304000000",
            "fd00 02c3a9")) {
      seeds.add(
          commands(
              PLAIN | Capabilities.DEPRECATE_EOF,
              "16 3f",
              "17 01000000 00 01000000 00 01" + value));
    }
    byte[] ping =
        new DeflaterInputStream(new ByteArrayInputStream(hex("01000000 0e"))).readAllBytes();
    seeds.add(
        seed(
            LOGS_IN,
            PLAIN | Capabilities.COMPRESS,
            Bytes.concat(new byte[] {(byte) ping.length}, hex("0000 00 050000"), ping)));
    return seeds;
  }

  private static byte[] commands(int capabilities, String... packets) {
    ByteBuilder stream = new ByteBuilder();
    for (String packet : packets) {
      stream.append(hex(packet).length).append(hex(packet));
    }
    return seed(LOGS_IN | FRAMES, capabilities, stream.toBytes());
  }

  private static byte[] seed(int mode, int capabilities, byte[] stream) {
    return Bytes.concat(
        Unpooled.buffer(PREFIX_BYTES).writeByte(mode).writeIntLE(capabilities).array(), stream);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Takes any text, since some of the made-up statements wait for another thread. */
  private static final class Unwaiting extends FakeSession {
    @Override
    public boolean query(Slice sql, boolean allowsSeveral, Reply reply) {
      return super.query(
          Slice.of(sql.length() % 2 == 0 ? "DO it" : "SELECT one"), allowsSeveral, reply);
    }
  }
}
