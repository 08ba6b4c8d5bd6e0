package dev.quarry.expression.aggregate;

import dev.quarry.types.memory.Capacities;
import java.util.Arrays;

/**
 * A chunk whose rows fall into few groups. Adding to one group's total row after row would make
 * each addition wait for the last, so a group has several cells, which its rows take in turn.
 */
public final class FewGroups {
  private static final int MAX_GROUPS = 64;
  private static final int CELLS_PER_GROUP = 4;
  private static final int CELLS = MAX_GROUPS * CELLS_PER_GROUP;

  private final long[] cells = new long[CELLS];
  private final long[] sizes = new long[MAX_GROUPS];
  private final long[] sums = new long[MAX_GROUPS];
  private int[] cellOfRow = {};
  private int rows;
  private int count;

  /** Whether there are enough rows for each group to pay for the cells. */
  public static boolean suits(int groupCount, int rows) {
    return groupCount <= MAX_GROUPS && rows >= 8 * CELLS_PER_GROUP * groupCount;
  }

  public void set(int[] groups, int groupCount, int rowCount) {
    rows = rowCount;
    count = groupCount;
    cellOfRow = Capacities.atLeast(cellOfRow, rowCount);
    int[] places = cellOfRow;
    long[] totals = cells;
    for (int row = 0; row < rowCount; row++) {
      int cell = groups[row] * CELLS_PER_GROUP + (row & (CELLS_PER_GROUP - 1));
      places[row] = cell;
      totals[cell & (totals.length - 1)]++;
    }
    drain(sizes);
  }

  int count() {
    return count;
  }

  /** The rows of a group. */
  long size(int group) {
    return sizes[group];
  }

  /** Adds up each group's values, and returns all their magnitudes or-ed together. */
  long addUp(long[] values) {
    int[] places = cellOfRow;
    long[] totals = cells;
    long magnitudes = 0;
    for (int row = 0, end = rows; row < end; row++) {
      long value = values[row];
      totals[places[row] & (totals.length - 1)] += value;
      magnitudes |= value ^ (value >> 63);
    }
    drain(sums);
    return magnitudes;
  }

  /** From the last {@link #addUp}. It may have overflowed. */
  long sum(int group) {
    return sums[group];
  }

  private void drain(long[] totals) {
    Arrays.fill(totals, 0, count, 0);
    for (int cell = 0; cell < count * CELLS_PER_GROUP; cell++) {
      totals[cell / CELLS_PER_GROUP] += cells[cell];
      cells[cell] = 0;
    }
  }
}
