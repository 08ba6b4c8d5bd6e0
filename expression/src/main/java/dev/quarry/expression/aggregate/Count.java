package dev.quarry.expression.aggregate;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** COUNT. */
final class Count implements Accumulator {
  private long[] counts = {};

  @Override
  public void grow(int groupCount) {
    counts = Capacities.atLeast(counts, groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    long[] totals = counts;
    boolean anyNulls = false;
    for (Vector argument : arguments) {
      anyNulls |= argument.mayHaveNulls();
    }
    if (!anyNulls) {
      for (int row = 0; row < rows; row++) {
        totals[groups[row]]++;
      }
      return;
    }
    if (arguments.length == 1) {
      Vector only = arguments[0];
      for (int row = 0; row < rows; row++) {
        totals[groups[row]] += only.isNull(row) ? 0 : 1;
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      boolean isNull = false;
      for (Vector argument : arguments) {
        isNull |= argument.isNull(row);
      }
      totals[groups[row]] += isNull ? 0 : 1;
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    long[] partial = ((LongVector) states[0]).values();
    for (int row = 0; row < rows; row++) {
      counts[groups[row]] += states[0].isNull(row) ? 0 : partial[row];
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendResult(first, end, states[0]);
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    int at = result.extend(end - first);
    System.arraycopy(counts, first, ((LongVector) result).values(), at, end - first);
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(counts, 0, groupCount, 0);
  }

  @Override
  public long retainedBytes() {
    return (long) counts.length * Long.BYTES;
  }

  @Override
  public void addToOnlyGroup(Vector[] arguments, int[] groups, int rows) {
    if (arguments.length > 1) {
      add(arguments, groups, rows);
      return;
    }
    int count = rows;
    if (arguments.length == 1 && arguments[0].mayHaveNulls()) {
      for (int row = 0; row < rows; row++) {
        count -= arguments[0].isNull(row) ? 1 : 0;
      }
    }
    counts[0] += count;
  }

  @Override
  public void addToFewGroups(Vector[] arguments, int[] groups, int rows, FewGroups few) {
    if (arguments.length > 1 || (arguments.length == 1 && arguments[0].mayHaveNulls())) {
      add(arguments, groups, rows);
      return;
    }
    for (int group = 0; group < few.count(); group++) {
      counts[group] += few.size(group);
    }
  }
}
