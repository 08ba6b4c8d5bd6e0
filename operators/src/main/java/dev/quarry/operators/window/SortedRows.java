package dev.quarry.operators.window;

import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.window.Frame;
import dev.quarry.expression.window.WindowCalls;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A window's input, with the partition and the peers of each row. Ends are exclusive. */
final class SortedRows {
  /** These four arrays, and the two of one frame. */
  static final int BYTES_PER_ROW = 6 * Integer.BYTES;

  final int size;
  final int[] partitionStart;
  final int[] partitionEnd;
  final int[] peersStart;
  final int[] peersEnd;
  private final Function<Expression, Vector> values;
  private final boolean descending;

  SortedRows(WindowCalls window, int size, Function<Expression, Vector> values) {
    this.size = size;
    this.values = values;
    descending = !window.order().isEmpty() && window.order().get(0).descending();
    boolean[] startsRun = new boolean[size];
    markChanges(window.partition(), startsRun);
    partitionStart = starts(startsRun);
    partitionEnd = ends(startsRun);
    markChanges(window.order().stream().map(SortKey::expression).toList(), startsRun);
    peersStart = starts(startsRun);
    peersEnd = ends(startsRun);
  }

  Vector valuesOf(Expression expression) {
    return values.apply(expression);
  }

  /** The value of an expression that is the same in all rows, and is no more than their number. */
  int countOf(Expression expression) {
    long count = size == 0 ? 0 : ((LongVector) valuesOf(expression)).get(0);
    return count < 0 || count > size ? size + 1 : (int) count;
  }

  private void markChanges(List<Expression> keys, boolean[] startsRun) {
    for (Expression key : keys) {
      Ordering ordering = Ordering.of(key.type());
      Vector column = valuesOf(key);
      for (int row = 1; row < size; row++) {
        startsRun[row] = startsRun[row] || ordering.compare(column, row - 1, column, row) != 0;
      }
    }
  }

  private int[] starts(boolean[] startsRun) {
    int[] starts = new int[size];
    for (int row = 1; row < size; row++) {
      starts[row] = startsRun[row] ? row : starts[row - 1];
    }
    return starts;
  }

  private int[] ends(boolean[] startsRun) {
    int[] ends = new int[size];
    for (int row = size - 1; row >= 0; row--) {
      ends[row] = row == size - 1 || startsRun[row + 1] ? row + 1 : ends[row + 1];
    }
    return ends;
  }

  /** For each row, where its frame starts or ends. An end may lie before its start. */
  int[] frameEdges(Frame frame, boolean isEnd) {
    Frame.Bound bound = isEnd ? frame.end() : frame.start();
    if (bound.side() == Frame.Side.UNBOUNDED) {
      return isEnd ? partitionEnd : partitionStart;
    }
    if (frame.byValue()) {
      return bound.side() == Frame.Side.CURRENT
          ? (isEnd ? peersEnd : peersStart)
          : edgesByValue(bound, isEnd);
    }
    long distance = bound.side() == Frame.Side.CURRENT ? 0 : countOf(bound.values().get(0));
    long shift = (bound.side() == Frame.Side.PRECEDING ? -distance : distance) + (isEnd ? 1 : 0);
    int[] edges = new int[size];
    Arrays.setAll(
        edges,
        row -> (int) Math.max(partitionStart[row], Math.min(partitionEnd[row], row + shift)));
    return edges;
  }

  /** A NULL key is at no distance from any other, so its frame reaches only to its peers. */
  private int[] edgesByValue(Frame.Bound bound, boolean isEnd) {
    Ordering ordering = Ordering.of(bound.values().get(0).type());
    Vector keys = valuesOf(bound.values().get(0));
    Vector limits = valuesOf(bound.values().get(1));
    int[] edges = new int[size];
    for (int row = 0; row < size; row++) {
      int low = partitionStart[row];
      int high = partitionEnd[row];
      while (low < high) {
        int middle = (low + high) >>> 1;
        int order = ordering.compare(keys, middle, limits, row) * (descending ? -1 : 1);
        if (order < 0 || (isEnd && order == 0)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      edges[row] = low;
    }
    return edges;
  }
}
