package dev.quarry.coprocessor.columns;

import dev.quarry.coprocessor.columns.Saved.SegmentRecord;
import dev.quarry.types.memory.MemoryBudget;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Decides which columns of the base segments are in memory, and leaves the others to files. */
final class Shelf {
  /**
   * Only idle columns make way, so that tables too large for the budget do not evict each other.
   */
  private static final Duration IDLE = Duration.ofMinutes(1);

  /** How long to wait after a search for idle columns has found too few. */
  private static final Duration PAUSE = Duration.ofMillis(200);

  final MemoryBudget memory;
  final SegmentFiles files;
  private final Set<KeptSegment> segments = ConcurrentHashMap.newKeySet();
  private final ReentrantLock shedding = new ReentrantLock();
  private long nextShedding = System.nanoTime();

  Shelf(MemoryBudget memory, SegmentFiles files) {
    this.memory = memory;
    this.files = files;
  }

  static long idleSince() {
    return System.nanoTime() - IDLE.toNanos();
  }

  /** Null if there is room for it neither in memory nor on disk. */
  @Nullable KeptSegment keep(Segment segment) {
    if (reserve(segment.retainedBytes())) {
      return add(new KeptSegment(this, segment));
    }
    SegmentRecord file = files.write(segment);
    if (file != null) {
      return keep(file);
    }
    return memory.tryReserve(segment.retainedBytes()) ? add(new KeptSegment(this, segment)) : null;
  }

  KeptSegment keep(SegmentRecord file) {
    return add(new KeptSegment(this, file));
  }

  private KeptSegment add(KeptSegment segment) {
    segments.add(segment);
    return segment;
  }

  void remove(KeptSegment segment) {
    segments.remove(segment);
  }

  /** Whether only the part of the budget is left that is spared for patches and changed keys. */
  boolean isFull() {
    return !spares(0, 1);
  }

  private boolean spares(long moreBytes, int eighths) {
    return memory.used() + moreBytes <= memory.limit() - memory.limit() / 8 * eighths;
  }

  /** Takes memory for columns, if need be that of idle ones. */
  boolean reserve(long bytes) {
    if (!spares(bytes, 1) && shedding.tryLock()) {
      try {
        shed(bytes);
      } finally {
        shedding.unlock();
      }
    }
    return spares(bytes, 1) && memory.tryReserve(bytes);
  }

  private void shed(long wanted) {
    if (System.nanoTime() - nextShedding < 0 || !files.canWrite()) {
      return;
    }
    long idleSince = idleSince();
    for (KeptSegment segment : segments) {
      segment.shed(idleSince);
      if (spares(wanted, 2)) {
        return;
      }
    }
    nextShedding = System.nanoTime() + PAUSE.toNanos();
  }
}
