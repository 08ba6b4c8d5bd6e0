package dev.quarry.protocol;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** Listens for MySQL clients, with one event loop for each core and workers as they are needed. */
public final class WireServer implements AutoCloseable {
  /** MySQL's default {@code max_prepared_stmt_count}. */
  static final int MAX_PREPARED_STATEMENTS = 16_382;

  private final WireSettings settings;
  private final EventLoopGroup loops;
  private final ExecutorService workers =
      Executors.newCachedThreadPool(new DefaultThreadFactory("quarry-worker", true));
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final Semaphore preparedStatementSlots = new Semaphore(MAX_PREPARED_STATEMENTS);
  private final Supplier<KeyPair> keys = Suppliers.memoize(Sha2Password::newKeyPair);
  private final Channel listener;
  private volatile boolean closing;

  /**
   * Starts to listen.
   *
   * @param sessions makes the handler for a client. Must not wait
   * @throws IOException if the address cannot be bound
   */
  public WireServer(WireSettings settings, Function<Peer, SessionHandler> sessions)
      throws IOException {
    this.settings = settings;
    boolean epoll = Epoll.isAvailable();
    loops =
        new MultiThreadIoEventLoopGroup(
            Runtime.getRuntime().availableProcessors(),
            new DefaultThreadFactory("quarry-loop"),
            epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  @SuppressWarnings("FutureReturnValueIgnored") // closing ends in channelInactive
                  protected void initChannel(SocketChannel channel) {
                    InetAddress address = channel.remoteAddress().getAddress();
                    String host =
                        address.isLoopbackAddress() ? Peer.LOCAL_HOST : address.getHostAddress();
                    SessionHandler handler = sessions.apply(new Peer(host, channel::close));
                    channel
                        .pipeline()
                        .addLast(new Connection(WireServer.this, channel, host, handler));
                  }
                })
            .bind(settings.address())
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopThreads();
      throw new IOException(bound.cause().getMessage(), bound.cause());
    }
    listener = bound.channel();
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  WireSettings settings() {
    return settings;
  }

  ExecutorService workers() {
    return workers;
  }

  Semaphore preparedStatementSlots() {
    return preparedStatementSlots;
  }

  KeyPair keys() {
    return keys.get();
  }

  /** Counts a connection until it is removed. Throws if there is no room for it. */
  void add(Connection connection) {
    connections.add(connection);
    if (closing) {
      throw new SqlException(ErrorCode.SERVER_SHUTDOWN);
    }
    if (connections.size() > settings.maxConnections()) {
      throw new SqlException(ErrorCode.TOO_MANY_CONNECTIONS);
    }
  }

  void remove(Connection connection) {
    connections.remove(connection);
  }

  /**
   * Drops all clients, and returns when their statements have stopped and their handlers closed.
   */
  @Override
  public void close() {
    closing = true;
    listener.close().syncUninterruptibly();
    while (!connections.isEmpty()) {
      connections.forEach(Connection::disconnect);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
    stopThreads();
  }

  private void stopThreads() {
    loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    workers.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(workers);
  }
}
