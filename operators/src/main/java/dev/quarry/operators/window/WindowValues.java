package dev.quarry.operators.window;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.window.WindowCall;
import dev.quarry.expression.window.WindowFunction;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

/** Computes one window call for all rows. */
final class WindowValues {
  private WindowValues() {}

  static void append(WindowCall call, SortedRows rows, EvaluationContext context, Vector result) {
    switch (call.function()) {
      case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> numbers(call, rows, (LongVector) result);
      case PERCENT_RANK, CUME_DIST -> shares(call, rows, (DoubleVector) result);
      case LAG, LEAD -> neighbours(call, rows, result);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> fromFrames(call, rows, result);
      case AGGREGATE ->
          new FrameAggregator(requireNonNull(call.aggregate()), rows, context)
              .append(call.frame(), result);
    }
  }

  private static void numbers(WindowCall call, SortedRows rows, LongVector result) {
    int buckets =
        call.function() == WindowFunction.NTILE ? rows.countOf(call.arguments().get(0)) : 0;
    for (int row = 0; row < rows.size; row++) {
      int start = rows.partitionStart[row];
      result.append(
          switch (call.function()) {
            case RANK -> rows.peersStart[row] - start + 1;
            case DENSE_RANK ->
                row == start ? 1 : result.get(row - 1) + (row == rows.peersStart[row] ? 1 : 0);
            case NTILE -> bucket(row - start, rows.partitionEnd[row] - start, buckets);
            default -> row - start + 1;
          });
    }
  }

  /** The first buckets take one row more than the others. */
  private static long bucket(int position, int rows, int buckets) {
    int small = rows / buckets;
    int inLarge = rows % buckets * (small + 1);
    return 1L
        + (position < inLarge
            ? position / (small + 1)
            : rows % buckets + (position - inLarge) / small);
  }

  private static void shares(WindowCall call, SortedRows rows, DoubleVector result) {
    for (int row = 0; row < rows.size; row++) {
      int start = rows.partitionStart[row];
      double size = rows.partitionEnd[row] - start;
      result.append(
          call.function() == WindowFunction.CUME_DIST
              ? (rows.peersEnd[row] - start) / size
              : (rows.peersStart[row] - start) / Math.max(1, size - 1));
    }
  }

  private static void neighbours(WindowCall call, SortedRows rows, Vector result) {
    Vector values = rows.valuesOf(call.arguments().get(0));
    Vector defaults = rows.valuesOf(call.arguments().get(2));
    long distance = rows.countOf(call.arguments().get(1));
    for (int row = 0; row < rows.size; row++) {
      long other = call.function() == WindowFunction.LAG ? row - distance : row + distance;
      boolean exists = other >= rows.partitionStart[row] && other < rows.partitionEnd[row];
      result.append(exists ? values : defaults, exists ? (int) other : row);
    }
  }

  private static void fromFrames(WindowCall call, SortedRows rows, Vector result) {
    Vector values = rows.valuesOf(call.arguments().get(0));
    int[] starts = rows.frameEdges(call.frame(), false);
    int[] ends = rows.frameEdges(call.frame(), true);
    long nth =
        call.function() == WindowFunction.NTH_VALUE ? rows.countOf(call.arguments().get(1)) : 1;
    for (int row = 0; row < rows.size; row++) {
      long chosen =
          call.function() == WindowFunction.LAST_VALUE ? ends[row] - 1 : starts[row] + nth - 1;
      if (chosen >= starts[row] && chosen < ends[row]) {
        result.append(values, (int) chosen);
      } else {
        result.appendNull();
      }
    }
  }
}
