/**
 * The store interface on RocksDB. Owns every native handle.
 *
 * <p>May use the store interface. Knows nothing of SQL.
 */
package dev.quarry.rocks;
