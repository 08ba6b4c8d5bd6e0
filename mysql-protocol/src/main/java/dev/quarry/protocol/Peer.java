package dev.quarry.protocol;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The client's end of a connection.
 *
 * @param address null on a Unix socket
 * @param disconnect drops the connection, from any thread
 */
public record Peer(@Nullable InetSocketAddress address, Runnable disconnect) {
  public boolean isLocal() {
    return address == null || address.getAddress().isLoopbackAddress();
  }

  /** Names are never looked up. */
  public String host() {
    return address == null || isLocal() ? "localhost" : address.getAddress().getHostAddress();
  }
}
