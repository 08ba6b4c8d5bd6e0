package dev.quarry.catalog.schema;

import com.google.protobuf.ByteString;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the partitions of a RANGE or LIST by keys of {@link Partitioning#asIndex}, and gives their
 * positions in the table's list. Threads may share it.
 */
public final class PartitionBounds {
  public static final int NONE = -1;

  private final boolean listed;
  private final int count;

  /** The partitions by their bounds, or by each of their listed values. */
  private final NavigableMap<byte[], Integer> byKey = new TreeMap<>(Arrays::compareUnsigned);

  PartitionBounds(Partitioning partitioning) {
    listed = partitioning.method().isList();
    count = partitioning.partitions().size();
    ByteString space = ByteString.copyFrom(Keys.prefix(partitioning.asIndex().storageId()));
    for (int i = 0; i < count; i++) {
      for (ByteString values : partitioning.partitions().get(i).keys()) {
        byKey.put(space.concat(values).toByteArray(), i);
      }
    }
  }

  public int find(byte[] key) {
    if (listed) {
      return byKey.getOrDefault(key, NONE);
    }
    Map.Entry<byte[], Integer> bound = byKey.higherEntry(key);
    return bound == null ? NONE : bound.getValue();
  }

  /** Adds the partitions that may hold any key of a range. */
  public void addOverlapping(byte[] low, byte[] high, BitSet found) {
    if (Arrays.compareUnsigned(low, high) >= 0) {
      return;
    }
    if (listed) {
      byKey.subMap(low, high).values().forEach(found::set);
    } else if (find(low) != NONE) {
      Map.Entry<byte[], Integer> last = byKey.ceilingEntry(high);
      found.set(find(low), last == null ? count : last.getValue() + 1);
    }
  }
}
