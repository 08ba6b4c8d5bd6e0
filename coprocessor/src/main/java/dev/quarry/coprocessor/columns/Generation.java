package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tile's rows as of one version of the store.
 *
 * @param masked the rows of the base that had changed by that version
 * @param patchedKeys every key that changed between the making of the base and that version
 * @param patch the rows that those keys then had
 */
record Generation(
    long version,
    long baseVersion,
    KeptSegment base,
    BitSet masked,
    List<byte[]> patchedKeys,
    @Nullable Segment patch) {
  /** A key's array, and its place in the list. */
  static final int BYTES_PER_KEY = 64;

  static Generation unpatched(long version, KeptSegment base) {
    return new Generation(version, version, base, new BitSet(0), List.of(), null);
  }

  /**
   * For a snapshot that is too old for the patch: the base, with all changed keys left to the rows.
   */
  TileView viewOfBase(KeyRange range, ChangeSet laterChanges) {
    ChangeSet all = new ChangeSet();
    all.keys.addAll(patchedKeys);
    all.keys.addAll(laterChanges.keys);
    return new TileView(range, unpatched(baseVersion, base), List.copyOf(all.keys));
  }

  /** Without the base, which accounts for itself. */
  long retainedBytes() {
    return (patch == null ? 0 : patch.retainedBytes()) + (long) patchedKeys.size() * BYTES_PER_KEY;
  }
}
