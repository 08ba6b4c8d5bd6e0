package dev.quarry.expression.aggregate;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.Vector;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * PERCENTILE_CONT of a value and a constant fraction. It keeps each group's values, which are also
 * its partial state.
 */
final class Percentile implements Accumulator {
  private static final int BYTES_PER_LIST = 48;

  private final SplittableRandom pivots = new SplittableRandom(0);
  private @Nullable DoubleArrayList[] values = {};
  private final double fraction;
  private long valueCount;

  Percentile(double fraction) {
    this.fraction = fraction;
  }

  @Override
  public void grow(int groupCount) {
    if (values.length < groupCount) {
      values = Arrays.copyOf(values, Capacities.grow(values.length, groupCount));
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    DoubleVector input = (DoubleVector) arguments[0];
    for (int row = 0; row < rows; row++) {
      if (!input.isNull(row)) {
        listOf(groups[row]).add(input.get(row));
      }
    }
    valueCount += rows;
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      DoubleArrayList list = values[group];
      if (list == null) {
        result.appendNull();
      } else {
        ((DoubleVector) result).append(interpolate(list.elements(), list.size()));
      }
    }
  }

  private DoubleArrayList listOf(int group) {
    DoubleArrayList list = values[group];
    if (list == null) {
      list = new DoubleArrayList(2);
      values[group] = list;
    }
    return list;
  }

  private double interpolate(double[] numbers, int size) {
    double position = fraction * (size - 1);
    int below = (int) position;
    select(numbers, size, below);
    if (position == below) {
      return numbers[below];
    }
    double above = Arrays.stream(numbers, below + 1, size).min().orElseThrow();
    double share = position - below;
    return above == numbers[below] ? above : numbers[below] * (1 - share) + above * share;
  }

  /**
   * Puts the number of that rank in its place, with none lower after it. Repeats cost nothing
   * extra.
   */
  private void select(double[] numbers, int size, int rank) {
    for (int low = 0, high = size - 1; low < high; ) {
      double pivot = numbers[pivots.nextInt(low, high + 1)];
      int left = low;
      int right = high;
      while (left <= right) {
        while (numbers[left] < pivot) {
          left++;
        }
        while (numbers[right] > pivot) {
          right--;
        }
        if (left <= right) {
          DoubleArrays.swap(numbers, left++, right--);
        }
      }
      low = rank > right ? left : low;
      high = rank < left ? right : high;
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    BytesVector lists = (BytesVector) states[0];
    for (int row = 0; row < rows; row++) {
      int count = (lists.end(row) - lists.start(row)) / Double.BYTES;
      if (count > 0) {
        DoubleArrayList list = listOf(groups[row]);
        int size = list.size();
        list.ensureCapacity(size + count > list.elements().length ? size + size / 2 + count : 0);
        list.size(size + count);
        ByteBuffer.wrap(lists.data(), lists.start(row), count * Double.BYTES)
            .asDoubleBuffer()
            .get(list.elements(), size, count);
        valueCount += count;
      }
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    for (int group = first; group < end; group++) {
      DoubleArrayList list = Objects.requireNonNullElseGet(values[group], DoubleArrayList::new);
      byte[] state = new byte[Math.multiplyExact(list.size(), Double.BYTES)];
      ByteBuffer.wrap(state).asDoubleBuffer().put(list.elements(), 0, list.size());
      states[0].appendBoxed(state);
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(values, 0, groupCount, null);
    valueCount = 0;
  }

  /** Lists grow by half. */
  @Override
  public long retainedBytes() {
    return (long) values.length * BYTES_PER_LIST + valueCount * Double.BYTES * 3 / 2;
  }
}
