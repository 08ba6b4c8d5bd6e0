package dev.quarry.rocks;

import org.rocksdb.ReadOptions;
import org.rocksdb.ReadTier;

/** How a read may use the cache and the disk. */
enum Access {
  /** Fails with {@link WouldBlock} rather than go to the disk. */
  CACHE_ONLY,
  CACHING,
  /** Leaves the cache to other readers. */
  BULK;

  static Access of(boolean mayBlock) {
    return mayBlock ? CACHING : CACHE_ONLY;
  }

  ReadOptions newOptions() {
    ReadOptions options = new ReadOptions().setBackgroundPurgeOnIteratorCleanup(true);
    return switch (this) {
      case CACHE_ONLY -> options.setReadTier(ReadTier.BLOCK_CACHE_TIER);
      case CACHING -> options;
      case BULK -> options.setFillCache(false);
    };
  }
}
