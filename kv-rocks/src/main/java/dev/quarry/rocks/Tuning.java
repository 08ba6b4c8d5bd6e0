package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Keys;
import java.util.List;
import java.util.Properties;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.WALRecoveryMode;

/** RocksDB's options. */
final class Tuning {
  /** So many deleted keys in a row slow scans enough to be worth a flush and a compaction. */
  private static final int DELETED_RUN = 100_000;

  private Tuning() {}

  static Options options(StoreLimits limits) {
    try (DBOptions database = new DBOptions();
        ColumnFamilyOptions family =
            requireNonNull(ColumnFamilyOptions.getColumnFamilyOptionsFromProps(family(limits)))) {
      Options options = new Options(database, family);
      options.setTablePropertiesCollectorFactory(
          List.of(
              TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(
                  DELETED_RUN, DELETED_RUN * 9 / 10, 0)));
      return options
          .setCreateIfMissing(true)
          // For the logs of format 2. The default mode drops all that follows damage.
          .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
          // The store flushes for itself, to learn whether the log is still needed.
          .setAvoidFlushDuringShutdown(true)
          // Batches are small, so handing each to its own thread costs more than it gains.
          .setAllowConcurrentMemtableWrite(false)
          .setAvoidUnnecessaryBlockingIO(true)
          .setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2))
          .setBytesPerSync(1 << 20)
          .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
          .setKeepLogFileNum(4)
          .setStatsDumpPeriodSec(0);
    }
  }

  /** As text, because the Java classes lack a setter for filling the cache from new files. */
  private static Properties family(StoreLimits limits) {
    Properties family = new Properties();
    family.setProperty("merge_operator", "max");
    family.setProperty("write_buffer_size", Long.toString(limits.memtableBytes()));
    family.setProperty("max_write_buffer_number", "3");
    family.setProperty("memtable_prefix_bloom_size_ratio", "0.01");
    family.setProperty("memtable_whole_key_filtering", "true");
    // Each space remembers where its last key went, so an append needs no search.
    family.setProperty("memtable_insert_with_hint_prefix_extractor", "fixed:" + Keys.SPACE_LENGTH);
    family.setProperty("memtable_max_range_deletions", "500");
    family.setProperty("memtable_op_scan_flush_trigger", Integer.toString(DELETED_RUN));
    family.setProperty("compression_per_level", "kNoCompression:kNoCompression:kLZ4Compression");
    family.setProperty("bottommost_compression", "kLZ4Compression");
    family.setProperty(
        "block_based_table_factory",
        String.join(
            ";",
            "{block_cache=" + limits.blockCacheBytes(),
            "block_size=8192",
            "data_block_index_type=kDataBlockBinaryAndHash",
            "filter_policy=bloomfilter:10",
            "cache_index_and_filter_blocks=true",
            // A whole file's filter may not fit a shard of a small cache, and is then read for each
            // key.
            "index_type=kTwoLevelIndexSearch",
            "partition_filters=true",
            "pin_l0_filter_and_index_blocks_in_cache=true",
            // Otherwise each flush and compaction would send reads off the event loop again.
            "prepopulate_block_cache=kFlushAndCompaction}"));
    return family;
  }
}
