package dev.quarry.kv.buffer;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges scans of runs. */
final class MergedScan extends EntryScan {
  private record Source(EntryScan scan, int recency) {}

  private final boolean keepsRepeats;
  private final Comparator<Source> order;
  private final PriorityQueue<Source> waiting;

  /** Kept out of the queue, so that runs which do not interleave cost one comparison per key. */
  private @Nullable Source current;

  /** Where several runs hold a key, the newest one's write wins. */
  static MergedScan newestOf(List<EntryScan> oldestFirst, boolean backward) {
    return new MergedScan(oldestFirst, backward, false);
  }

  static MergedScan keepingRepeats(List<EntryScan> scans) {
    return new MergedScan(scans, false, true);
  }

  private MergedScan(List<EntryScan> oldestFirst, boolean backward, boolean keepsRepeats) {
    this.keepsRepeats = keepsRepeats;
    order =
        (left, right) -> {
          int byKey = left.scan.key.compareTo(right.scan.key);
          return byKey == 0 ? right.recency - left.recency : backward ? -byKey : byKey;
        };
    waiting = new PriorityQueue<>(order);
    for (int i = 0; i < oldestFirst.size(); i++) {
      advance(new Source(oldestFirst.get(i), i));
    }
  }

  private void advance(Source source) {
    if (source.scan.next()) {
      waiting.add(source);
    }
  }

  @Override
  public boolean next() {
    Source source = current;
    if (source == null || !source.scan.next()) {
      source = waiting.poll();
    } else if (!waiting.isEmpty() && order.compare(source, waiting.peek()) > 0) {
      waiting.add(source);
      source = waiting.poll();
    }
    current = source;
    if (source == null) {
      return false;
    }
    show(source.scan);
    while (!keepsRepeats && !waiting.isEmpty() && waiting.element().scan.key.compareTo(key) == 0) {
      advance(waiting.remove());
    }
    return true;
  }
}
