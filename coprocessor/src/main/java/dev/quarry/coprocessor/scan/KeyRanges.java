package dev.quarry.coprocessor.scan;

import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.types.text.ByteBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A reusable list of ranges of keys. */
public final class KeyRanges {
  private static final int KEPT_RANGES = 256;

  private final List<Range> ranges = new ArrayList<>();
  private int count;

  /** The keys from {@code low} up to but not including {@code high}. */
  public static final class Range {
    private final ByteBuilder low = new ByteBuilder();
    private final ByteBuilder high = new ByteBuilder();
    private boolean point;

    public ByteBuilder low() {
      return low;
    }

    public ByteBuilder high() {
      return high;
    }

    /** Says that {@code low} is the only key that the range can hold. */
    public void markPoint() {
      point = true;
    }

    public boolean isPoint() {
      return point;
    }

    public KeyRange toKeyRange() {
      return new KeyRange(low.toBytes(), high.toBytes());
    }
  }

  public int count() {
    return count;
  }

  public Range get(int index) {
    return ranges.get(index);
  }

  /** Adds a range whose bounds are still to be written. */
  public Range add() {
    if (count == ranges.size()) {
      ranges.add(new Range());
    }
    Range range = ranges.get(count++);
    range.low.clear();
    range.high.clear();
    range.point = false;
    return range;
  }

  public void add(KeyRange keys) {
    Range range = add();
    range.low.append(keys.low());
    range.high.append(keys.high());
  }

  public void addPoint(byte[] key) {
    Range range = add();
    range.low.append(key);
    range.high.append(key).append(0);
    range.point = true;
  }

  /** Sorts the ranges, drops the empty ones and joins those that overlap. */
  public void normalize() {
    if (count > 1) {
      ranges.subList(0, count).sort((a, b) -> compare(a.low, b.low));
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Range range = ranges.get(i);
      if (compare(range.low, range.high) >= 0) {
        continue;
      }
      Range last = kept == 0 ? null : ranges.get(kept - 1);
      if (last == null || compare(range.low, last.high) >= 0) {
        Collections.swap(ranges, i, kept++);
      } else if (compare(range.high, last.high) > 0) {
        last.high.clear().append(range.high.slice());
        last.point = false;
      }
    }
    count = kept;
  }

  private static int compare(ByteBuilder left, ByteBuilder right) {
    return Keys.compare(left.data(), left.length(), right.data(), right.length());
  }

  public void clear() {
    count = 0;
    if (ranges.size() > KEPT_RANGES) {
      ranges.subList(KEPT_RANGES, ranges.size()).clear();
    }
  }
}
