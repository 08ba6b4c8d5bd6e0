/**
 * Joins the wire protocol to the engine, and holds the command line.
 *
 * <p>May use the embedded database and the protocol.
 */
package dev.quarry.server;
