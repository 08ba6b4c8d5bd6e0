package dev.quarry.rocks;

import org.rocksdb.ReadOptions;
import org.rocksdb.ReadTier;

/** How a read may use the cache and the disk. */
enum Access {
  /** Fails with {@link WouldBlock} rather than go to the disk. */
  CACHE_ONLY,
  /** As that, and also fails rather than step over many deleted keys. */
  BRIEF,
  CACHING,
  /** Leaves the cache to other readers. */
  BULK;

  private static final int FEW_KEYS = 500;

  ReadOptions newOptions() {
    ReadOptions options = new ReadOptions().setBackgroundPurgeOnIteratorCleanup(true);
    return switch (this) {
      case CACHE_ONLY -> options.setReadTier(ReadTier.BLOCK_CACHE_TIER);
      case BRIEF ->
          options.setReadTier(ReadTier.BLOCK_CACHE_TIER).setMaxSkippableInternalKeys(FEW_KEYS);
      case CACHING -> options;
      case BULK -> options.setFillCache(false);
    };
  }
}
