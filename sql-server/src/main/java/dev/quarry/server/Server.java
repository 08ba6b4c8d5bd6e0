package dev.quarry.server;

import dev.quarry.engine.Engine;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.protocol.WireServer;
import dev.quarry.protocol.WireSettings;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Serves an engine to MySQL clients. It is closed before the engine. */
public final class Server implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 10_000;

  private final WireServer wire;

  /**
   * Starts to listen.
   *
   * @param insecure whether root logs in with no password, whatever password is stored for it
   * @throws IOException if the address cannot be bound
   */
  public Server(Engine engine, InetSocketAddress address, boolean insecure) throws IOException {
    int maxPacketBytes = (int) Variables.DEFAULTS.number(SystemVariable.MAX_ALLOWED_PACKET);
    Logins logins = new Logins(engine.accounts(), insecure);
    wire =
        new WireServer(
            new WireSettings(address, engine.version(), MAX_CONNECTIONS, maxPacketBytes),
            peer -> new WireSession(engine.openSession(), peer, logins));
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
