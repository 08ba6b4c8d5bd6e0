/**
 * MySQL's client-server protocol on Netty: packets, the handshake, commands and results.
 *
 * <p>{@link dev.quarry.protocol.WireServer} listens, and gives each connection a {@link
 * dev.quarry.protocol.SessionHandler}, which answers through a {@link dev.quarry.protocol.Reply}.
 * Nothing waits on an event loop: a command is tried there first, and moves to a worker thread if
 * the handler says that it would have to wait.
 *
 * <p>May use sql-types. Knows no SQL.
 */
package dev.quarry.protocol;
