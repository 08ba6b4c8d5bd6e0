package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when and on which thread a client's packets are answered. They are answered one at a
 * time: while the connection is <i>busy</i>, a worker or a pending sync owns the handler, the reply
 * and the packet, and further input waits. All other state belongs to the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write or close ends in channelInactive
final class Connection extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  private static final int MAX_LOGIN_PACKET_BYTES = 128 << 10;

  /** A cancellation that comes just before a statement begins is missed, so it is repeated. */
  private static final Duration CANCELLATION_INTERVAL = Duration.ofMillis(50);

  /** Reading from the socket stops while this much input waits. */
  private static final int MAX_WAITING_BYTES = 1 << 20;

  final WireServer server;
  final SessionHandler handler;
  final Peer peer;
  private final Channel channel;
  private final PacketReader input;
  private final Payload packet = new Payload();
  private final Reply reply;
  private final Runnable finishTask = this::finishAndContinue;
  private volatile Phase phase;
  private @Nullable Upload upload;
  private boolean busy;
  private boolean ending;
  private boolean inactive;

  /** To be put beneath the packets once the present reply has been sent. */
  private @Nullable ChannelHandler nextLayer;

  private int secondsSilent;
  private int secondsLoggingIn;

  Connection(WireServer server, Channel channel, Peer peer, SessionHandler handler) {
    this.server = server;
    this.channel = channel;
    this.peer = peer;
    this.handler = handler;
    input = new PacketReader(server.inputMemory);
    reply = new Reply(this, channel, handler);
    phase = new Handshake(this);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    reply.begin(0, false);
    try {
      server.add(this);
      ((Handshake) phase).greet(reply);
    } catch (SqlException refusal) {
      fail(refusal);
    }
    finish();
    Future<?> clock =
        channel.eventLoop().scheduleWithFixedDelay(this::countSecond, 1, 1, TimeUnit.SECONDS);
    channel.closeFuture().addListener(closed -> clock.cancel(false));
  }

  /** Ends a connection that has taken too long to log in, or been silent for too long. */
  private void countSecond() {
    secondsLoggingIn = isLoggedIn() ? 0 : secondsLoggingIn + 1;
    secondsSilent = busy ? 0 : secondsSilent + 1;
    Limit limit =
        !channel.isWritable() || ending
            ? Limit.WRITE_SECONDS
            : input.isInsidePacket() ? Limit.READ_SECONDS : Limit.IDLE_SECONDS;
    boolean timedOut = secondsSilent > handler.limit(limit);
    if (timedOut && limit == Limit.IDLE_SECONDS) {
      reply.begin(0, false);
      fail(new SqlException(ErrorCode.CLIENT_INTERACTION_TIMEOUT));
      finish();
    } else if (timedOut || secondsLoggingIn > handler.limit(Limit.LOGIN_SECONDS)) {
      disconnect();
    }
  }

  private boolean isLoggedIn() {
    return phase instanceof Commands;
  }

  private long maxPacketBytes() {
    return isLoggedIn() ? handler.limit(Limit.PACKET_BYTES) : MAX_LOGIN_PACKET_BYTES;
  }

  void enter(Phase next) {
    phase = next;
  }

  /** Has all that follows the present reply pass through TLS or compression. */
  void addLayer(ChannelHandler layer) {
    nextLayer = layer;
  }

  private void installLayer(ChannelHandler layer) {
    ChannelPipeline pipeline = channel.pipeline();
    pipeline.addBefore(pipeline.context(this).name(), null, layer);
    // What the client has sent ahead is meant for the layer, and must not pass for commands.
    ChannelHandlerContext beneath = pipeline.context(SslHandler.class);
    for (ByteBuf early : input.drain()) {
      (beneath == null || beneath.handler() == layer ? pipeline : beneath).fireChannelRead(early);
    }
  }

  @Nullable SSLSession tlsSession() {
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    return tls == null ? null : tls.engine().getSession();
  }

  /** Closes the connection once the present reply has been sent. */
  void end() {
    ending = true;
  }

  void disconnect() {
    channel.close();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    secondsSilent = 0;
    input.add((ByteBuf) message);
    takeInput();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    secondsSilent = 0;
    // This fires in the middle of a write, where no next command may start.
    channel.eventLoop().execute(this::takeInput);
  }

  /** Answers the packets that have arrived, for as long as the client keeps up with the answers. */
  void takeInput() {
    if (upload != null) {
      upload.takeFrom(input, maxPacketBytes());
    }
    while (!busy && !ending && channel.isWritable() && readPacket()) {
      if (!answer(false)) {
        busy = true;
        server.workers().execute(this::answerOnWorker);
      } else if (reply.isHeld()) {
        busy = true;
      } else {
        finish();
      }
    }
    channel.config().setAutoRead(input.waitingBytes() < MAX_WAITING_BYTES);
  }

  private boolean readPacket() {
    try {
      return input.read(packet, maxPacketBytes());
    } catch (SqlException violation) {
      reply.begin(input.nextSequence(), false);
      fail(violation);
      finish();
      return false;
    }
  }

  private void answerOnWorker() {
    try {
      answer(true);
    } finally {
      resume();
    }
  }

  private boolean answer(boolean mayBlock) {
    reply.begin(packet.nextSequence(), mayBlock);
    try {
      return phase.answer(packet.rewind(), reply);
    } catch (SqlException error) {
      reply.error(error);
    } catch (RuntimeException | Error bug) {
      LOG.error("Connection {} failed", handler.id(), bug);
      reply.error(SqlException.internal());
    }
    if (!isLoggedIn()) {
      end();
    }
    return true;
  }

  private void fail(SqlException error) {
    reply.error(error);
    end();
  }

  /** Ends the busy time. Any thread may call it; calls that come together share one wake-up. */
  void resume() {
    channel.eventLoop().execute(finishTask);
  }

  private void finishAndContinue() {
    busy = false;
    upload = null;
    if (inactive) {
      closeHandler();
    } else {
      finish();
      takeInput();
    }
  }

  private void finish() {
    reply.send();
    input.forget(packet);
    ChannelHandler layer = nextLayer;
    if (layer != null) {
      nextLayer = null;
      installLayer(layer);
    }
    if (ending) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
  }

  /** Routes the coming packets to a file that a worker is about to ask for. */
  void receive(Upload file) {
    channel
        .eventLoop()
        .execute(
            () -> {
              upload = file;
              if (inactive) {
                file.abort();
              }
            });
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    inactive = true;
    ending = true;
    input.drain().forEach(ByteBuf::release);
    if (upload != null) {
      upload.abort();
    }
    if (busy) {
      cancelWhileBusy();
    } else {
      closeHandler();
    }
  }

  private void cancelWhileBusy() {
    if (busy) {
      handler.cancel();
      channel
          .eventLoop()
          .schedule(this::cancelWhileBusy, CANCELLATION_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private void closeHandler() {
    input.forget(packet);
    if (phase instanceof Commands commands) {
      commands.closeStatements();
    }
    server
        .workers()
        .execute(
            () -> {
              try {
                handler.close();
              } finally {
                server.remove(this);
              }
            });
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // A client that breaks off, or sends what TLS or zlib cannot read, is no fault of the server.
    if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
      LOG.error("Connection {} failed", handler.id(), cause);
    }
    disconnect();
  }
}
