package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import java.util.Collection;
import java.util.List;

/**
 * What one scan reads for a key range.
 *
 * @param segments none if all must come from the rows
 * @param changedKeys ascending; their rows in the segments are not to be trusted
 */
public record TileView(KeyRange range, List<MaskedSegment> segments, List<byte[]> changedKeys) {
  public static TileView ofRows(KeyRange range) {
    return new TileView(range, List.of(), List.of());
  }

  public boolean hasSegments() {
    return !segments.isEmpty();
  }

  /** The changed keys and some more, ascending and distinct. */
  public Collection<byte[]> changedKeysWith(List<byte[]> more) {
    if (more.isEmpty()) {
      return changedKeys;
    }
    ChangeSet all = new ChangeSet();
    all.keys.addAll(changedKeys);
    all.keys.addAll(more);
    return all.keys;
  }
}
