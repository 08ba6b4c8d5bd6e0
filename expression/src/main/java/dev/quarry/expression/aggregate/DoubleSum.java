package dev.quarry.expression.aggregate;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** SUM and AVG of floating-point numbers. */
final class DoubleSum implements Accumulator {
  private final boolean average;
  private double[] sums = {};
  private long[] counts = {};

  DoubleSum(boolean average) {
    this.average = average;
  }

  @Override
  public void grow(int groupCount) {
    if (counts.length < groupCount) {
      counts = Capacities.atLeast(counts, groupCount);
      sums = Arrays.copyOf(sums, counts.length);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    DoubleVector input = (DoubleVector) arguments[0];
    for (int row = 0; row < rows; row++) {
      if (!input.isNull(row)) {
        sums[groups[row]] += input.get(row);
        counts[groups[row]]++;
      }
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!states[0].isNull(row)) {
        sums[groups[row]] += ((DoubleVector) states[0]).get(row);
        counts[groups[row]] += ((LongVector) states[1]).get(row);
      }
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    for (int group = first; group < end; group++) {
      ((DoubleVector) states[0]).append(sums[group]);
      ((LongVector) states[1]).append(counts[group]);
    }
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      if (counts[group] == 0) {
        result.appendNull();
      } else if (!Double.isFinite(sums[group])) {
        throw new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "DOUBLE", average ? "avg" : "sum");
      } else {
        ((DoubleVector) result).append(average ? sums[group] / counts[group] : sums[group]);
      }
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(sums, 0, groupCount, 0);
    Arrays.fill(counts, 0, groupCount, 0);
  }

  @Override
  public long retainedBytes() {
    return (long) counts.length * (Long.BYTES + Double.BYTES);
  }
}
