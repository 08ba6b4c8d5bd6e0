/**
 * Joins the wire protocol to the engine's sessions.
 *
 * <p>May use the embedded engine and the protocol.
 */
package dev.quarry.server;
