package dev.quarry.coprocessor.columns;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tile's rows as of one version of the store.
 *
 * @param base its masked rows had changed by that version
 * @param patchedKeys every key that changed between the making of the base and that version
 * @param patch the rows that those keys then had
 */
record Generation(
    long version, MaskedSegment base, List<byte[]> patchedKeys, @Nullable Segment patch) {
  /** A key's array, and its place in the list. */
  static final int BYTES_PER_KEY = 64;

  List<MaskedSegment> segments() {
    return patch == null ? List.of(base) : List.of(base, MaskedSegment.whole(patch));
  }

  long retainedBytes() {
    return base.segment().retainedBytes()
        + (patch == null ? 0 : patch.retainedBytes())
        + (long) patchedKeys.size() * BYTES_PER_KEY;
  }
}
