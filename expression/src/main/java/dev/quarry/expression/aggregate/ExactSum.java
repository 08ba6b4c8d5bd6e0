package dev.quarry.expression.aggregate;

import com.google.common.math.LongMath;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** SUM and AVG of integers and decimals. A sum is a long, plus what no longer fitted into it. */
final class ExactSum implements Accumulator {
  private static final int MAX_LONG_DIGITS = 18;

  private final int scale;
  private final boolean average;

  /** A group's sum and count lie side by side, in one cache line. */
  private long[] cells = {};

  private BigDecimal @Nullable [] overflow;

  ExactSum(int scale, boolean average) {
    this.scale = scale;
    this.average = average;
  }

  @Override
  public void grow(int groupCount) {
    cells = Capacities.atLeast(cells, 2 * groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    LongVector input = (LongVector) arguments[0];
    if (input instanceof DecimalVector decimals && decimals.mayHaveWide()) {
      for (int row = 0; row < rows; row++) {
        addRow(input, row, groups[row], 1);
      }
      return;
    }
    long[] values = input.values();
    if (input.mayHaveNulls()) {
      for (int row = 0; row < rows; row++) {
        long present = input.isNull(row) ? 0 : 1;
        addNarrow(groups[row], values[row] & -present, present);
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      addNarrow(groups[row], values[row], 1);
    }
  }

  @Override
  public void addToOnlyGroup(Vector[] arguments, int[] groups, int rows) {
    LongVector input = (LongVector) arguments[0];
    long[] values = input.values();
    long sum = 0;
    long count = 0;
    long magnitudes = 0;
    for (int row = 0; row < rows; row++) {
      long present = input.isNull(row) ? 0 : 1;
      long value = values[row] & -present;
      sum += value;
      count += present;
      magnitudes |= value ^ (value >> 63);
    }
    if (mayOverflow(input, magnitudes, rows)) {
      add(arguments, groups, rows);
    } else {
      addNarrow(0, sum, count);
    }
  }

  @Override
  public void addToFewGroups(Vector[] arguments, int[] groups, int rows, FewGroups few) {
    LongVector input = (LongVector) arguments[0];
    if (input.mayHaveNulls() || mayOverflow(input, few.addUp(input.values()), rows)) {
      add(arguments, groups, rows);
      return;
    }
    for (int group = 0; group < few.count(); group++) {
      addNarrow(group, few.sum(group), few.size(group));
    }
  }

  /** A plain sum cannot overflow while every value leaves as many bits free as the count takes. */
  private static boolean mayOverflow(LongVector input, long magnitudes, int rows) {
    return Long.numberOfLeadingZeros(magnitudes)
            <= Integer.SIZE - Integer.numberOfLeadingZeros(rows)
        || (input instanceof DecimalVector decimals && decimals.mayHaveWide());
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    long[] counts = ((LongVector) states[1]).values();
    DecimalVector sums = (DecimalVector) states[0];
    if (!sums.mayHaveWide() && !sums.mayHaveNulls()) {
      long[] values = sums.values();
      for (int row = 0; row < rows; row++) {
        addNarrow(groups[row], values[row], counts[row]);
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      addRow((LongVector) states[0], row, groups[row], counts[row]);
    }
  }

  private void addRow(LongVector input, int row, int group, long count) {
    if (input.isNull(row)) {
      return;
    }
    if (input instanceof DecimalVector decimals && decimals.isWide(row)) {
      addOverflow(group, decimals.decimal(row));
      cells[2 * group + 1] += count;
    } else {
      addNarrow(group, input.get(row), count);
    }
  }

  private void addNarrow(int group, long value, long count) {
    long old = cells[2 * group];
    long sum = old + value;
    if (((old ^ sum) & (value ^ sum)) < 0) {
      addOverflow(group, BigDecimal.valueOf(old, scale));
      sum = value;
    }
    cells[2 * group] = sum;
    cells[2 * group + 1] += count;
  }

  private void addOverflow(int group, BigDecimal value) {
    if (overflow == null || overflow.length <= group) {
      overflow =
          overflow == null
              ? new BigDecimal[cells.length / 2]
              : Arrays.copyOf(overflow, cells.length / 2);
    }
    overflow[group] = overflow[group] == null ? value : overflow[group].add(value);
  }

  private @Nullable BigDecimal wideSum(int group) {
    return overflow == null || overflow.length <= group || overflow[group] == null
        ? null
        : overflow[group].add(BigDecimal.valueOf(cells[2 * group], scale));
  }

  private void appendSum(int group, DecimalVector sums) {
    BigDecimal wide = wideSum(group);
    if (wide == null) {
      sums.append(cells[2 * group]);
    } else {
      sums.append(wide);
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendSums(first, end, (DecimalVector) states[0]);
    appendCells(first, end, 1, (LongVector) states[1]);
  }

  private void appendSums(int first, int end, DecimalVector sums) {
    if (overflow == null) {
      appendCells(first, end, 0, sums);
      return;
    }
    for (int group = first; group < end; group++) {
      appendSum(group, sums);
    }
  }

  private void appendCells(int first, int end, int part, LongVector target) {
    int at = target.extend(end - first) - first;
    long[] out = target.values();
    for (int group = first; group < end; group++) {
      out[at + group] = cells[2 * group + part];
    }
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    DecimalVector decimals = (DecimalVector) result;
    int at = result.size() - first;
    if (!average) {
      appendSums(first, end, decimals);
    }
    for (int group = first; group < end; group++) {
      boolean empty = cells[2 * group + 1] == 0;
      if (average && empty) {
        decimals.appendNull();
      } else if (average) {
        appendAverage(group, decimals);
      } else if (empty) {
        decimals.setNull(at + group);
      }
    }
  }

  /** Like MySQL's division, it cuts the quotient off at the working scale. */
  private void appendAverage(int group, DecimalVector result) {
    long count = cells[2 * group + 1];
    int moreDigits = result.scale() - scale;
    BigDecimal sum = wideSum(group);
    if (sum == null) {
      if (moreDigits <= MAX_LONG_DIGITS) {
        long scaled = LongMath.saturatedMultiply(cells[2 * group], LongMath.pow(10, moreDigits));
        if (scaled != Long.MAX_VALUE && scaled != Long.MIN_VALUE) {
          result.append(scaled / count);
          return;
        }
      }
      sum = BigDecimal.valueOf(cells[2 * group], scale);
    }
    result.append(sum.divide(BigDecimal.valueOf(count), result.scale(), RoundingMode.DOWN));
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(cells, 0, 2 * groupCount, 0);
    overflow = null;
  }

  @Override
  public long retainedBytes() {
    return (long) cells.length * Long.BYTES * (overflow == null ? 1 : 8);
  }
}
