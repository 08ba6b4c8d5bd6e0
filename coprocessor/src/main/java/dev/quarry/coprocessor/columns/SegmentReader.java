package dev.quarry.coprocessor.columns;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a segment as chunks. */
public final class SegmentReader {
  private final SegmentWindow window;
  private @Nullable MaskedSegment current;
  private int position;

  /** The first masked row from the position on, or -1. */
  private int gap;

  /** Reads the columns at those positions among a table's stored columns. */
  public SegmentReader(int[] storedPositions, List<SqlType> types) {
    window = new SegmentWindow(storedPositions, types);
  }

  public void start(MaskedSegment segment) {
    current = segment;
    position = 0;
    gap = segment.masked().nextSetBit(0);
  }

  public void stop() {
    current = null;
    window.forget();
  }

  /** Takes as many rows as are wanted, even if they are more than fit a chunk. */
  public @Nullable Chunk next(int wanted) {
    while (current != null && position < current.segment().size()) {
      int first = position;
      position = first + Math.min(wanted, current.segment().size() - first);
      window.show(current.segment(), first, position);
      for (; gap >= 0 && gap < position; gap = current.masked().nextSetBit(gap + 1)) {
        window.hide(gap);
      }
      if (window.size() > 0) {
        return window;
      }
    }
    return null;
  }
}
