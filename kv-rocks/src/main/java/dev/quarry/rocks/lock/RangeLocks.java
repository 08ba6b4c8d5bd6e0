package dev.quarry.rocks.lock;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;

/** The ranges that one owner holds in one stripe, each closed below and open above. */
final class RangeLocks {
  final LockOwner owner;
  final RangeSet<Key> gaps = TreeRangeSet.create();
  final RangeSet<Key> shared = TreeRangeSet.create();
  final RangeSet<Key> exclusive = TreeRangeSet.create();

  RangeLocks(LockOwner owner) {
    this.owner = owner;
  }

  boolean covers(Key key, boolean exclusively) {
    return exclusive.contains(key) || (!exclusively && shared.contains(key));
  }

  boolean blocks(Request request) {
    return covers(request.key, !request.exclusive)
        || (request.writing && gaps.contains(request.key));
  }

  boolean intersects(Range<Key> range) {
    return gaps.intersects(range) || shared.intersects(range) || exclusive.intersects(range);
  }
}
