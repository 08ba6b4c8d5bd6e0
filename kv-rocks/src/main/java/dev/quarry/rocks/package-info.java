/**
 * The store interface on RocksDB. Owns every native handle.
 *
 * <p>RocksDB's snapshots are the only versioning. A {@code RocksTransaction} reads through cursors
 * that lay its write buffer over a {@code StoredCursor} or a {@code LockingCursor}. The {@code
 * Committer} applies that buffer, and {@code GroupSync} makes it durable, through the {@code log}
 * package, and visible to plain reads.
 *
 * <p>May use the store interface. Knows nothing of SQL.
 */
package dev.quarry.rocks;
