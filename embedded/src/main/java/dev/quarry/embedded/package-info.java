/**
 * Assembles the engine on RocksDB.
 *
 * <p>May use the engine and the RocksDB store. Brings no Netty.
 */
package dev.quarry.embedded;
