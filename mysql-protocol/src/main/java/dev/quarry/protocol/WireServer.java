package dev.quarry.protocol;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.protocol.auth.Sha2Password;
import dev.quarry.protocol.transport.Listeners;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import io.netty.channel.Channel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Listens for MySQL clients, with event loops, and workers as they are needed. */
public final class WireServer implements AutoCloseable {
  final AtomicInteger preparedStatements = new AtomicInteger();
  final MemoryBudget inputMemory;
  private final WireSettings settings;
  private final Function<Peer, SessionHandler> sessions;
  private final ExecutorService workers;
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final Supplier<KeyPair> keys = Suppliers.memoize(Sha2Password::newKeyPair);
  private final Listeners listeners = new Listeners(this::accept);
  private final InetSocketAddress address;
  private volatile boolean closing;

  /**
   * Starts to listen.
   *
   * @param sessions makes the handler for a client. Must not wait
   * @throws IOException if the address cannot be bound
   */
  public WireServer(WireSettings settings, Function<Peer, SessionHandler> sessions)
      throws IOException {
    this(
        settings,
        sessions,
        Executors.newCachedThreadPool(new DefaultThreadFactory("quarry-worker", true)));
  }

  WireServer(
      WireSettings settings, Function<Peer, SessionHandler> sessions, ExecutorService workers)
      throws IOException {
    this.workers = workers;
    this.settings = settings;
    this.sessions = sessions;
    inputMemory = new MemoryBudget(settings.inputMemory());
    try {
      address = listeners.listen(settings.address());
    } catch (IOException e) {
      stopThreads();
      throw e;
    }
  }

  /** Listens on a Unix socket too. */
  public void listenOn(Path socket) throws IOException {
    listeners.listen(socket);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // closing ends in channelInactive
  private void accept(Channel channel) {
    Peer peer =
        new Peer(
            channel.remoteAddress() instanceof InetSocketAddress remote ? remote : null,
            channel::close);
    channel.pipeline().addLast(new Connection(this, channel, peer, sessions.apply(peer)));
  }

  public InetSocketAddress address() {
    return address;
  }

  WireSettings settings() {
    return settings;
  }

  ExecutorService workers() {
    return workers;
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
    if (connections.size() > connection.handler.limit(Limit.CONNECTIONS)) {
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
    listeners.stopListening();
    while (!connections.isEmpty()) {
      connections.forEach(Connection::disconnect);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
    stopThreads();
  }

  private void stopThreads() {
    listeners.close();
    workers.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(workers);
  }
}
