package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import java.util.List;

/**
 * The generation that a tile had before its last patch. A statement that scans a table twice may
 * make that patch in its first scan, and is then too old for it in the second.
 *
 * @param changes what was written between it and the patch
 */
record Superseded(Generation generation, ChangeSet changes) {
  /** Without the base, which it shares with the newer generation. */
  long retainedBytes() {
    return generation.retainedBytes() + (long) changes.keys.size() * Generation.BYTES_PER_KEY;
  }

  TileView view(KeyRange range, ChangeSet laterChanges) {
    ChangeSet all = new ChangeSet();
    all.keys.addAll(changes.keys);
    all.keys.addAll(laterChanges.keys);
    return new TileView(range, generation, List.copyOf(all.keys));
  }
}
