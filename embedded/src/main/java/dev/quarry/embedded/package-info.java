/**
 * Assembles the engine on RocksDB, for the server and for programs that embed it.
 *
 * <p>Not public API: that is {@code dev.quarry.api} and {@code dev.quarry.jdbc}.
 */
package dev.quarry.embedded;
