package dev.quarry.protocol;

/**
 * The client's end of a connection.
 *
 * @param disconnect drops the connection, from any thread
 */
public record Peer(String host, Runnable disconnect) {
  /** The host of every client on a loopback address. */
  static final String LOCAL_HOST = "localhost";
}
