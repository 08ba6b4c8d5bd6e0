/**
 * MySQL's wire protocol on Netty: packets, the handshake and result encoding.
 *
 * <p>May use types. Knows no SQL.
 */
package dev.quarry.protocol;
