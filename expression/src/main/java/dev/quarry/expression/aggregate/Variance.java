package dev.quarry.expression.aggregate;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/**
 * The variances and standard deviations. Each group keeps its mean and the sum of squared distances
 * from it, which stays accurate where a sum of squares would cancel out.
 */
final class Variance implements Accumulator {
  private final boolean ofSample;
  private final boolean root;
  private long[] counts = {};
  private double[] means = {};
  private double[] squares = {};

  Variance(boolean ofSample, boolean root) {
    this.ofSample = ofSample;
    this.root = root;
  }

  @Override
  public void grow(int groupCount) {
    if (counts.length < groupCount) {
      counts = Capacities.atLeast(counts, groupCount);
      means = Arrays.copyOf(means, counts.length);
      squares = Arrays.copyOf(squares, counts.length);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    DoubleVector input = (DoubleVector) arguments[0];
    for (int row = 0; row < rows; row++) {
      if (!input.isNull(row)) {
        int group = groups[row];
        double distance = input.get(row) - means[group];
        means[group] += distance / ++counts[group];
        squares[group] += distance * (input.get(row) - means[group]);
      }
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    for (int row = 0; row < rows; row++) {
      long count = ((LongVector) states[0]).get(row);
      if (count > 0) {
        int group = groups[row];
        double distance = ((DoubleVector) states[1]).get(row) - means[group];
        double share = (double) count / (counts[group] + count);
        // The count goes first, so that an empty group adds zero even if the square would overflow.
        squares[group] +=
            ((DoubleVector) states[2]).get(row) + counts[group] * share * distance * distance;
        means[group] += distance * share;
        counts[group] += count;
      }
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    for (int group = first; group < end; group++) {
      ((LongVector) states[0]).append(counts[group]);
      ((DoubleVector) states[1]).append(means[group]);
      ((DoubleVector) states[2]).append(squares[group]);
    }
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      long divisor = counts[group] - (ofSample ? 1 : 0);
      if (divisor <= 0) {
        result.appendNull();
      } else if (!Double.isFinite(squares[group])) {
        throw new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "DOUBLE", root ? "std" : "variance");
      } else {
        double variance = squares[group] / divisor;
        ((DoubleVector) result).append(root ? Math.sqrt(variance) : variance);
      }
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(counts, 0, groupCount, 0);
    Arrays.fill(means, 0, groupCount, 0);
    Arrays.fill(squares, 0, groupCount, 0);
  }

  @Override
  public long retainedBytes() {
    return 3L * counts.length * Long.BYTES;
  }
}
