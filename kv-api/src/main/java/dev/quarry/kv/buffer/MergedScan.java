package dev.quarry.kv.buffer;

import java.util.List;

/** Merges scans of runs. */
final class MergedScan extends EntryScan {
  private final EntryScan[] scans;
  private final boolean backward;
  private final boolean keepsRepeats;

  /**
   * The scans that have an entry, as a heap. Its top moves in place, which takes half the
   * comparisons of a PriorityQueue's poll and add, and only two if the runs do not interleave.
   */
  private final int[] heap;

  private int size;
  private boolean started;

  /** Where several runs hold a key, the newest one's write wins. */
  static MergedScan newestOf(List<EntryScan> oldestFirst, boolean backward) {
    return new MergedScan(oldestFirst, backward, false);
  }

  static MergedScan keepingRepeats(List<EntryScan> scans) {
    return new MergedScan(scans, false, true);
  }

  private MergedScan(List<EntryScan> oldestFirst, boolean backward, boolean keepsRepeats) {
    this.backward = backward;
    this.keepsRepeats = keepsRepeats;
    scans = oldestFirst.toArray(EntryScan[]::new);
    heap = new int[scans.length];
    for (int i = 0; i < scans.length; i++) {
      if (scans[i].next()) {
        heap[size++] = i;
      }
    }
    for (int at = size / 2 - 1; at >= 0; at--) {
      sink(at);
    }
  }

  @Override
  public boolean next() {
    if (started && size > 0) {
      advance(0);
    }
    started = true;
    if (size == 0) {
      return false;
    }
    show(scans[heap[0]]);
    for (int child = 1; !keepsRepeats && child <= 2; child++) {
      while (child < size && scans[heap[child]].key.compareTo(key) == 0) {
        advance(child);
      }
    }
    return true;
  }

  /** Only for the top and its children, which nothing can rise above. */
  private void advance(int at) {
    if (!scans[heap[at]].next()) {
      heap[at] = heap[--size];
    }
    sink(at);
  }

  private void sink(int from) {
    int scan = heap[from];
    int at = from;
    for (int child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      if (!precedes(heap[child], scan)) {
        break;
      }
      heap[at] = heap[child];
    }
    heap[at] = scan;
  }

  private boolean precedes(int left, int right) {
    int order = scans[left].key.compareTo(scans[right].key);
    return order == 0 ? left > right : (order < 0) != backward;
  }
}
