package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import org.jspecify.annotations.Nullable;

/** One key range of a table's copy. Guarded by its table's lock. */
final class Tile {
  final KeyRange range;
  @Nullable Generation generation;
  @Nullable Superseded superseded;

  /** What has been written since the generation's version. */
  ChangeSet changes = new ChangeSet();

  /** Set while someone makes the next generation. Clearing it makes that work void. */
  @Nullable ChangeSet changesSinceBuildBegan;

  /** The rows that scans have had to fetch from the store for this generation. */
  long rowsFetched;

  long lastUsed = System.nanoTime();

  Tile(KeyRange range) {
    this.range = range;
  }
}
