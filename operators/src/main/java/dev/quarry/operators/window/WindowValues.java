package dev.quarry.operators.window;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowFunction;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Computes one window call, page after page. */
final class WindowValues {
  private final WindowCall call;
  private final WindowRows rows;
  private final FrameEdge starts;
  private final FrameEdge ends;
  private final RowStore.Cursor cursor;
  private final @Nullable FrameAggregator aggregator;
  private long denseRank;

  WindowValues(WindowCall call, WindowRows rows, EvaluationContext context, MemoryBudget memory) {
    this.call = call;
    this.rows = rows;
    starts = new FrameEdge(call.frame(), false, rows);
    ends = new FrameEdge(call.frame(), true, rows);
    cursor = rows.store.newCursor();
    aggregator =
        call.aggregate() == null
            ? null
            : new FrameAggregator(call.aggregate(), call.frame(), rows, context, memory);
  }

  /** Appends the values of the current page's rows. */
  void append(Vector result) {
    switch (call.function()) {
      case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> numbers((LongVector) result);
      case PERCENT_RANK, CUME_DIST -> shares((DoubleVector) result);
      case LAG, LEAD -> neighbours(result);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> fromFrames(result);
      case AGGREGATE -> requireNonNull(aggregator).append(starts.find(), ends.find(), result);
    }
  }

  private void numbers(LongVector result) {
    long buckets =
        call.function() == WindowFunction.NTILE ? rows.countOf(call.arguments().get(0)) : 0;
    for (int i = 0; i < rows.count; i++) {
      long row = rows.first + i;
      long start = rows.partitionStart[i];
      result.append(
          switch (call.function()) {
            case RANK -> rows.peersStart[i] - start + 1;
            case DENSE_RANK -> {
              denseRank = row == start ? 1 : denseRank + (row == rows.peersStart[i] ? 1 : 0);
              yield denseRank;
            }
            case NTILE -> bucket(row - start, rows.partitionEnd[i] - start, buckets);
            default -> row - start + 1;
          });
    }
  }

  /** The first buckets take one row more than the others. */
  private static long bucket(long position, long rows, long buckets) {
    long small = rows / buckets;
    long inLarge = rows % buckets * (small + 1);
    return 1
        + (position < inLarge
            ? position / (small + 1)
            : rows % buckets + (position - inLarge) / small);
  }

  private void shares(DoubleVector result) {
    for (int i = 0; i < rows.count; i++) {
      long start = rows.partitionStart[i];
      double size = (double) (rows.partitionEnd[i] - start);
      result.append(
          call.function() == WindowFunction.CUME_DIST
              ? (rows.peersEnd[i] - start) / size
              : (rows.peersStart[i] - start) / Math.max(1, size - 1));
    }
  }

  private void neighbours(Vector result) {
    int column = rows.columnOf(call.arguments().get(0));
    Vector defaults = rows.valuesOf(call.arguments().get(2));
    long distance = rows.countOf(call.arguments().get(1));
    for (int i = 0; i < rows.count; i++) {
      long other = rows.first + i + (call.function() == WindowFunction.LAG ? -distance : distance);
      if (other >= rows.partitionStart[i] && other < rows.partitionEnd[i]) {
        copy(column, other, result);
      } else {
        result.append(defaults, i);
      }
    }
  }

  private void fromFrames(Vector result) {
    int column = rows.columnOf(call.arguments().get(0));
    long[] start = starts.find();
    long[] end = ends.find();
    long nth =
        call.function() == WindowFunction.NTH_VALUE ? rows.countOf(call.arguments().get(1)) : 1;
    for (int i = 0; i < rows.count; i++) {
      long chosen = call.function() == WindowFunction.LAST_VALUE ? end[i] - 1 : start[i] + nth - 1;
      if (chosen >= start[i] && chosen < end[i]) {
        copy(column, chosen, result);
      } else {
        result.appendNull();
      }
    }
  }

  private void copy(int column, long row, Vector result) {
    int at = cursor.moveTo(row);
    result.append(cursor.page().column(column), at);
  }

  void release() {
    if (aggregator != null) {
      aggregator.release();
    }
  }
}
