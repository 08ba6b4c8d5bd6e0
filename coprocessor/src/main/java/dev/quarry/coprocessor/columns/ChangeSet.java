package dev.quarry.coprocessor.columns;

import dev.quarry.kv.KeyRange;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The keys of a tile that commits have written since some moment. Guarded by its table's lock. */
final class ChangeSet {
  final NavigableSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);

  /** The part that lies in a range. */
  ChangeSet within(KeyRange range) {
    ChangeSet part = new ChangeSet();
    part.keys.addAll(keys.subSet(range.low(), range.high()));
    return part;
  }
}
