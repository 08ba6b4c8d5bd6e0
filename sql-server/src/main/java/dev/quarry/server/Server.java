package dev.quarry.server;

import dev.quarry.engine.Engine;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.protocol.WireServer;
import dev.quarry.protocol.WireSettings;
import dev.quarry.protocol.transport.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Serves an engine to MySQL clients. It is closed before the engine. */
public final class Server implements AutoCloseable {
  private final Engine engine;
  private final WireServer wire;

  /**
   * Starts to listen.
   *
   * @param tls null to offer none
   * @param insecure whether root logs in with no password, whatever password is stored for it
   * @throws IOException if the address cannot be bound
   */
  public Server(Engine engine, InetSocketAddress address, @Nullable Tls tls, boolean insecure)
      throws IOException {
    this.engine = engine;
    long inputMemory = Runtime.getRuntime().maxMemory() / 4;
    wire =
        new WireServer(
            new WireSettings(address, engine.version(), tls, inputMemory),
            peer -> new WireSession(engine, peer, insecure));
    engine.globals().describe(SystemVariable.BIND_ADDRESS, address.getAddress().getHostAddress());
    engine.globals().describe(SystemVariable.PORT, (long) address().getPort());
    engine.startEvents();
  }

  /** Listens on a Unix socket too. */
  public void listenOn(Path socket) throws IOException {
    wire.listenOn(socket);
    engine.globals().describe(SystemVariable.SOCKET, socket.toAbsolutePath().toString());
  }

  public InetSocketAddress address() {
    return wire.address();
  }

  /** Drops all clients, which rolls back their open transactions. */
  @Override
  public void close() {
    wire.close();
  }
}
