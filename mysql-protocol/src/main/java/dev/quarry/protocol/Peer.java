package dev.quarry.protocol;

/**
 * The client's end of a connection.
 *
 * @param disconnect drops the connection, from any thread
 */
public record Peer(String host, Runnable disconnect) {}
