/**
 * Keeps the key ranges that are being read on the heap, where finding an entry costs a fraction of
 * a call to RocksDB and stepping to the next almost nothing.
 *
 * <p>A {@link dev.quarry.rocks.cache.Page} lists every key of its range, each with its newest value
 * and the version that wrote it. It holds no older values: a reader whose snapshot is older than an
 * entry reads that one key from RocksDB. The package knows nothing of RocksDB itself.
 */
package dev.quarry.rocks.cache;
