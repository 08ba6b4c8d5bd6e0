package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one scan reads for a key range. */
public final class TileView {
  private final KeyRange range;

  /** Null if all must come from the rows. */
  private final @Nullable Generation generation;

  /** Ascending. Their rows in the segments are not to be trusted. */
  private final List<byte[]> changedKeys;

  TileView(KeyRange range, @Nullable Generation generation, List<byte[]> changedKeys) {
    this.range = range;
    this.generation = generation;
    this.changedKeys = changedKeys;
  }

  public static TileView ofRows(KeyRange range) {
    return new TileView(range, null, List.of());
  }

  public KeyRange range() {
    return range;
  }

  public boolean hasSegments() {
    return generation != null;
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

  /**
   * The wanted segments with at least those columns, less the rows of some keys. Null if the range
   * must be read from the rows.
   */
  public @Nullable List<MaskedSegment> segments(
      int[] storedPositions, Collection<byte[]> without, Predicate<ColumnBounds> wanted) {
    if (generation == null) {
      return null;
    }
    List<MaskedSegment> segments = new ArrayList<>(2);
    if (wanted.test(generation.base())) {
      Segment base = generation.base().read(storedPositions, !without.isEmpty());
      if (base == null) {
        return null;
      }
      segments.add(new MaskedSegment(base, generation.masked()).without(without));
    }
    Segment patch = generation.patch();
    if (patch != null && wanted.test(patch)) {
      segments.add(MaskedSegment.whole(patch).without(without));
    }
    return segments;
  }
}
