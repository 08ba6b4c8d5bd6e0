package dev.quarry.operators.aggregate;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the groups of keys that come in ascending order, but for a few stragglers at the end. */
final class AscendingGroups {
  private final Map<Long, Integer> stragglers = new HashMap<>();
  private long[] keys = {};
  private int count;
  private int lowest;
  private int highest;
  private int[] groups = {};
  private int[] newRows = {};
  private int newRowCount;

  /** Returns the group of each row, of which there is at least one. */
  int[] findOrAdd(LongVector given) {
    int rows = given.size();
    groups = Capacities.atLeast(groups, rows);
    newRows = Capacities.atLeast(newRows, rows);
    keys = Capacities.atLeast(keys, count + rows);
    newRowCount = 0;
    if (!stragglers.isEmpty() || !addRuns(given.values(), rows)) {
      for (int row = 0; row < rows; row++) {
        groups[row] = search(given.get(row), row);
      }
    }
    return groups;
  }

  /** Adds nothing, and returns false, unless the values go on in order. */
  private boolean addRuns(long[] values, int rows) {
    int[] found = groups;
    int[] starts = newRows;
    long previous = count == 0 ? values[0] - 1 : keys[count - 1];
    int last = count - 1;
    int started = 0;
    long signs = 0;
    for (int row = 0; row < rows; row++) {
      long value = values[row];
      long step = value - previous;
      // The second term is negative if the step has overflowed.
      signs |= step | ((value ^ previous) & (value ^ step));
      starts[started] = row;
      started += (int) ((step | -step) >>> 63);
      found[row] = last + started;
      previous = value;
    }
    if (signs < 0) {
      return false;
    }
    for (int i = 0; i < started; i++) {
      keys[count + i] = values[starts[i]];
    }
    newRowCount = started;
    count += started;
    highest = count - 1;
    return true;
  }

  private int search(long key, int row) {
    int group = Arrays.binarySearch(keys, 0, count - stragglers.size(), key);
    if (group < 0) {
      group = stragglers.computeIfAbsent(key, unused -> count);
    }
    if (group == count) {
      keys[count++] = key;
      newRows[newRowCount++] = row;
      lowest = key < keys[lowest] ? group : lowest;
      highest = key > keys[highest] ? group : highest;
    }
    return group;
  }

  /** The rows of the last chunk that started a group, in the order of their groups. */
  int[] newRows() {
    return newRows;
  }

  int newRowCount() {
    return newRowCount;
  }

  /** Whether a group has the lowest or the highest key. */
  boolean isEdge(int group) {
    return group == lowest || group == highest;
  }

  /** The first edge after a group, or the number of groups. */
  int nextEdge(int group) {
    return Math.min(lowest > group ? lowest : count, highest > group ? highest : count);
  }

  void clear() {
    stragglers.clear();
    count = 0;
    lowest = 0;
    highest = 0;
  }
}
