package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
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

  private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);

  /** A cancellation that comes just before a statement begins is missed, so it is repeated. */
  private static final Duration CANCELLATION_INTERVAL = Duration.ofMillis(50);

  /** Reading from the socket stops while this much input waits. */
  private static final int MAX_WAITING_BYTES = 1 << 20;

  private final WireServer server;
  private final Channel channel;
  private final SessionHandler handler;
  private final PacketReader input = new PacketReader();
  private final Payload packet = new Payload();
  private final Reply reply;
  private final Runnable finishTask = this::finishAndContinue;
  private volatile Phase phase;
  private @Nullable Upload upload;
  private boolean busy;
  private boolean ending;
  private boolean inactive;

  Connection(WireServer server, Channel channel, String host, SessionHandler handler) {
    this.server = server;
    this.channel = channel;
    this.handler = handler;
    reply = new Reply(this, channel, handler);
    phase = new Handshake(server, this, handler, host);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    Handshake handshake = (Handshake) phase;
    reply.begin(0, false);
    try {
      server.add(this);
      handshake.greet(reply);
    } catch (SqlException refusal) {
      fail(refusal);
    }
    finish();
    Future<?> timeout =
        schedule(
            () -> {
              if (phase == handshake) {
                disconnect();
              }
            },
            HANDSHAKE_TIMEOUT);
    channel.closeFuture().addListener(closed -> timeout.cancel(false));
  }

  /** Moves on from the handshake. */
  void enter(Phase next) {
    phase = next;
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
    input.add((ByteBuf) message);
    takeInput();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    // This fires in the middle of a write, where no next command may start.
    channel.eventLoop().execute(this::takeInput);
  }

  /** Answers the packets that have arrived, for as long as the client keeps up with the answers. */
  void takeInput() {
    if (upload != null) {
      upload.takeFrom(input, server.settings().maxPacketBytes());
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
      return input.read(packet, phase.maxPacketBytes());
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
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError bug) {
      LOG.error("Connection {} failed", handler.id(), bug);
      reply.error(
          new SqlException(
              ErrorCode.UNKNOWN_ERROR, "Internal error; the server's log has the details"));
    }
    if (phase instanceof Handshake) {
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
    packet.clear();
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
    input.release();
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
      schedule(this::cancelWhileBusy, CANCELLATION_INTERVAL);
    }
  }

  private Future<?> schedule(Runnable task, Duration delay) {
    return channel.eventLoop().schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void closeHandler() {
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
    if (!(cause instanceof IOException)) {
      LOG.error("Connection {} failed", handler.id(), cause);
    }
    disconnect();
  }
}
