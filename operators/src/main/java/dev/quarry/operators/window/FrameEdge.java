package dev.quarry.operators.window;

import dev.quarry.expression.Ordering;
import dev.quarry.expression.window.Frame;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.types.vector.Vector;

/** Finds where each row's frame starts, or where it ends. An end may lie before its start. */
final class FrameEdge {
  private final WindowRows rows;
  private final boolean byValue;
  private final boolean isEnd;
  private final Frame.Bound bound;
  private final long[] edges;
  private final RowStore.Cursor cursor;
  private long edge;

  FrameEdge(Frame frame, boolean isEnd, WindowRows rows) {
    this.rows = rows;
    this.isEnd = isEnd;
    byValue = frame.byValue();
    bound = isEnd ? frame.end() : frame.start();
    edges = rows.perRow();
    cursor = rows.store.newCursor();
  }

  /** For the rows of the current page. */
  long[] find() {
    if (bound.side() == Frame.Side.UNBOUNDED) {
      return isEnd ? rows.partitionEnd : rows.partitionStart;
    }
    if (byValue) {
      return bound.side() != Frame.Side.CURRENT
          ? findByValue()
          : isEnd ? rows.peersEnd : rows.peersStart;
    }
    long distance = bound.side() == Frame.Side.CURRENT ? 0 : rows.countOf(bound.values().get(0));
    long shift =
        rows.first
            + (bound.side() == Frame.Side.PRECEDING ? -distance : distance)
            + (isEnd ? 1 : 0);
    for (int i = 0; i < rows.count; i++) {
      edges[i] = Math.max(rows.partitionStart[i], Math.min(rows.partitionEnd[i], i + shift));
    }
    return edges;
  }

  /**
   * Each edge lies near the last, and mostly after it: adding months can turn two moments round. A
   * NULL key is at no distance from any other, so its frame reaches only to its peers.
   */
  private long[] findByValue() {
    Ordering ordering = Ordering.of(bound.values().get(0).type());
    int keyColumn = rows.columnOf(bound.values().get(0));
    Vector limits = rows.valuesOf(bound.values().get(1));
    for (int i = 0; i < rows.count; i++) {
      edge = Math.max(edge, rows.partitionStart[i]);
      while (edge > rows.partitionStart[i]
          && !liesBefore(edge - 1, ordering, keyColumn, limits, i)) {
        edge--;
      }
      while (edge < rows.partitionEnd[i] && liesBefore(edge, ordering, keyColumn, limits, i)) {
        edge++;
      }
      edges[i] = edge;
    }
    return edges;
  }

  private boolean liesBefore(long row, Ordering ordering, int keyColumn, Vector limits, int limit) {
    int at = cursor.moveTo(row);
    int order = ordering.compare(cursor.page().column(keyColumn), at, limits, limit);
    return order == 0 ? isEnd : (order < 0) != rows.descending;
  }
}
