package dev.quarry.catalog.statistics;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Estimates for one column. Shares are fractions of all rows, NULLs included.
 *
 * <p>Values are given as {@link Vector#boxed} returns them. Any number may be asked of a numeric
 * column, a packed value of the same kind of a temporal one, and a byte array of a string column.
 */
public final class ColumnStatistics {
  private final SqlType type;
  private final double distinctCount;
  private final double nullShare;
  private final Vector bounds;

  /** The share of the values that each value has which is too rare to show in the bounds. */
  private final double rareShare;

  /**
   * @param bounds an equi-depth histogram: values at evenly spaced ranks, in order and with repeats
   */
  public ColumnStatistics(SqlType type, double distinctCount, double nullShare, Vector bounds) {
    this.type = type;
    this.distinctCount = distinctCount;
    this.nullShare = nullShare;
    this.bounds = bounds;
    int frequentValues = 0;
    int frequentBounds = 0;
    for (int first = 0, end; first < bounds.size(); first = end) {
      end = rank(bound(first), true);
      if (end - first > 1) {
        frequentValues++;
        frequentBounds += end - first;
      }
    }
    double rest = 1 - (double) frequentBounds / Math.max(1, bounds.size());
    rareShare =
        Math.max(rest, 0.5 / Math.max(1, bounds.size()))
            / Math.max(1, distinctCount - frequentValues);
  }

  /** How many different values there are, not counting NULL. */
  public double distinctCount() {
    return distinctCount;
  }

  public double nullShare() {
    return nullShare;
  }

  /**
   * The histogram's bounds, which must not be changed. They are also a fair sample of the values
   * that are not NULL, on which any predicate can be tried.
   */
  public Vector bounds() {
    return bounds;
  }

  /** The lowest value that was sampled, or null if all were NULL. */
  public @Nullable Object min() {
    return bounds.size() == 0 ? null : bound(0);
  }

  /** The highest value that was sampled, or null if all were NULL. */
  public @Nullable Object max() {
    return bounds.size() == 0 ? null : bound(bounds.size() - 1);
  }

  public double shareEqualTo(Object value) {
    int repeats = rank(value, true) - rank(value, false);
    return (1 - nullShare) * (repeats > 1 ? (double) repeats / bounds.size() : rareShare);
  }

  /** The share of rows whose value is strictly lower. */
  public double shareBelow(Object value) {
    int below = rank(value, false);
    if (below == 0 || below == bounds.size()) {
      return below == 0 ? 0 : 1 - nullShare;
    }
    double withinBucket = 0.5;
    if (!(value instanceof byte[])) {
      double low = position(bound(below - 1));
      double width = position(bound(below)) - low;
      withinBucket = width > 0 ? (position(value) - low) / width : 0;
    }
    return (1 - nullShare) * (below - 1 + withinBucket) / bounds.size();
  }

  private Object bound(int index) {
    return requireNonNull(bounds.boxed(index));
  }

  /** Counts the bounds below a value, or up to and including it. */
  private int rank(Object value, boolean including) {
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = compare(bound(middle), value);
      if (order < 0 || (including && order == 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int compare(Object left, Object right) {
    if (left instanceof byte[] leftText && right instanceof byte[] rightText) {
      return type.collation()
          .collator()
          .compare(leftText, 0, leftText.length, rightText, 0, rightText.length);
    }
    return Double.compare(position(left), position(right));
  }

  private double position(Object value) {
    double position = ((Number) value).doubleValue();
    return value instanceof Long && type.unsigned() && position < 0 ? position + 0x1p64 : position;
  }
}
