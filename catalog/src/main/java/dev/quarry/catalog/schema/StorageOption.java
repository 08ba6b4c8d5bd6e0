package dev.quarry.catalog.schema;

/**
 * A table option that asks MySQL for some way of storing rows. Quarry keeps its value and prints it
 * back, in this order, and nothing else comes of it.
 */
public enum StorageOption {
  MIN_ROWS,
  MAX_ROWS,
  AVG_ROW_LENGTH,
  PACK_KEYS,
  STATS_PERSISTENT,
  STATS_AUTO_RECALC,
  STATS_SAMPLE_PAGES,
  CHECKSUM,
  DELAY_KEY_WRITE,
  ROW_FORMAT,
  KEY_BLOCK_SIZE,
  COMPRESSION,
  CONNECTION
}
