package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import org.jspecify.annotations.Nullable;

/** One key range of a table's copy. Guarded by its table's lock. */
public final class Tile {
  final KeyRange range;
  @Nullable Generation generation;
  @Nullable Superseded superseded;

  /** What has been written since the generation's version. */
  ChangeSet changes = new ChangeSet();

  /** The memory that is reserved for those changes. */
  long changeBytes;

  /** Set while someone makes the next generation. Clearing it makes that work void. */
  @Nullable ChangeSet changesSinceBuildBegan;

  /** The rows that scans have had to fetch from the store for this generation. */
  long rowsFetched;

  /** Whether other tiles have taken its place. */
  boolean replaced;

  long lastUsed = System.nanoTime();

  Tile(KeyRange range) {
    this.range = range;
  }
}
