package dev.quarry.coprocessor.columns;

import java.util.BitSet;
import java.util.Collection;

/**
 * A segment less some of its rows.
 *
 * @param masked never changed once the record is made
 */
public record MaskedSegment(Segment segment, BitSet masked) {
  static MaskedSegment whole(Segment segment) {
    return new MaskedSegment(segment, new BitSet(0));
  }

  /** Also leaves out the rows with these keys. */
  public MaskedSegment without(Collection<byte[]> keys) {
    if (keys.isEmpty()) {
      return this;
    }
    BitSet more = new BitSet();
    more.or(masked);
    for (byte[] key : keys) {
      int row = segment.find(key);
      if (row >= 0) {
        more.set(row);
      }
    }
    return new MaskedSegment(segment, more);
  }
}
