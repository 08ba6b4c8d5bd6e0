package dev.quarry.operators.aggregate;

import com.google.common.math.LongMath;
import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each distinct key a group number, counting from zero in order of first appearance.
 *
 * <p>While the keys' words span a small or densely filled box, a key's place in that box is its
 * slot, and no hashing or comparing is needed. Otherwise the slots are an open-addressed hash
 * table.
 */
final class GroupTable {
  private static final int MIN_SLOTS = 64;

  /** A box of this size stays in the cache, and pays once enough rows have come to fill it. */
  private static final int CACHED_BOX = 1 << 19;

  private static final int BOX_SLOTS_PER_ROW = 128;
  private static final int BOX_SLOTS_PER_GROUP = 16;
  private static final int MAX_BOX = 1 << 28;

  private final int width;
  private final KeyWords[] coders;
  private final long[][] words;

  /** The range of the words seen so far, by column. */
  private final long[] lowest;

  private final long[] highest;
  private final long[] boxStart;
  private final long[] boxLength;

  /** One more than a group's number, so that zero is a free slot. */
  private int[] slots = new int[MIN_SLOTS];

  private int slotCount;
  private boolean boxed;
  private long[] groupWords = {};
  private int groupCount;
  private int expectedGroups;
  private long rowCount;
  private int[] groups = {};
  private int[] missed = {};
  private int[] newRows = {};
  private int newRowCount;

  GroupTable(List<SqlType> keyTypes) {
    width = keyTypes.size();
    coders = keyTypes.stream().map(KeyWords::new).toArray(KeyWords[]::new);
    words = new long[width][];
    lowest = new long[width];
    highest = new long[width];
    boxStart = new long[width];
    boxLength = new long[width];
  }

  /** Returns the group of each row of a chunk that starts with the key columns. */
  int[] findOrAdd(Chunk keys) {
    int rows = keys.size();
    boolean fits = slotCount > 0;
    for (int k = 0; k < width; k++) {
      words[k] = coders[k].encode(keys.column(k));
      lowest[k] = rowCount == 0 ? coders[k].min() : Math.min(lowest[k], coders[k].min());
      highest[k] = rowCount == 0 ? coders[k].max() : Math.max(highest[k], coders[k].max());
      fits &= !boxed || (inBox(k, lowest[k]) && inBox(k, highest[k]));
    }
    rowCount += rows;
    if (!fits || (!boxed && 2L * (groupCount + rows) > slotCount)) {
      layOut(groupCount + rows);
    }
    groups = Capacities.atLeast(groups, rows);
    newRows = Capacities.atLeast(newRows, rows);
    groupWords = Capacities.atLeast(groupWords, Math.multiplyExact(groupCount + rows, width));
    newRowCount = 0;
    if (boxed) {
      findInBox(rows);
    } else {
      findByHash(rows);
    }
    return groups;
  }

  /** Saves growing step by step, where about that many groups will come. */
  void expect(int count) {
    expectedGroups = count;
  }

  int groupCount() {
    return groupCount;
  }

  /** The rows of the last chunk that started a group, in the order of their groups. */
  int[] newRows() {
    return newRows;
  }

  int newRowCount() {
    return newRowCount;
  }

  private boolean inBox(int column, long word) {
    return Long.compareUnsigned(word - boxStart[column], boxLength[column]) < 0;
  }

  private void findInBox(int rows) {
    int[] places = groups;
    Arrays.fill(places, 0, rows, 0);
    for (int k = 0; k < width; k++) {
      long[] column = words[k];
      long start = boxStart[k];
      int length = (int) boxLength[k];
      for (int row = 0; row < rows; row++) {
        places[row] = places[row] * length + (int) (column[row] - start);
      }
    }
    int[] table = slots;
    for (int row = 0; row < rows; row++) {
      int entry = table[places[row]];
      groups[row] = entry != 0 ? entry - 1 : addGroup(places[row], row);
    }
  }

  private void findByHash(int rows) {
    int mask = slotCount - 1;
    for (int row = 0; row < rows; row++) {
      long hash = 0;
      for (int k = 0; k < width; k++) {
        hash = Ordering.mix(hash + words[k][row]);
      }
      groups[row] = (int) hash & mask;
    }
    // Each step is taken for all rows before the next, so that their cache misses overlap.
    int[] candidates = newRows;
    for (int row = 0; row < rows; row++) {
      candidates[row] = slots[groups[row]] - 1;
    }
    missed = Capacities.atLeast(missed, rows);
    int missCount = 0;
    for (int row = 0; row < rows; row++) {
      int candidate = candidates[row];
      int first = Math.max(0, candidate) * width;
      long difference = candidate >> 31;
      for (int k = 0; k < width; k++) {
        difference |= groupWords[first + k] ^ words[k][row];
      }
      int miss = (int) ((difference | -difference) >>> 63);
      groups[row] = (groups[row] & -miss) | (candidate & (miss - 1));
      missed[missCount] = row;
      missCount += miss;
    }
    for (int i = 0; i < missCount; i++) {
      int row = missed[i];
      int slot = groups[row];
      while (slots[slot] != 0 && !hasWords(slots[slot] - 1, row)) {
        slot = (slot + 1) & mask;
      }
      groups[row] = slots[slot] != 0 ? slots[slot] - 1 : addGroup(slot, row);
    }
  }

  private boolean hasWords(int group, int row) {
    for (int k = 0; k < width; k++) {
      if (groupWords[group * width + k] != words[k][row]) {
        return false;
      }
    }
    return true;
  }

  private int addGroup(int slot, int row) {
    for (int k = 0; k < width; k++) {
      groupWords[groupCount * width + k] = words[k][row];
    }
    newRows[newRowCount++] = row;
    slots[slot] = ++groupCount;
    return groupCount - 1;
  }

  /** Chooses between a box and hashing, and puts the groups into their new slots. */
  private void layOut(int neededGroups) {
    long allowed =
        Math.max(
            Math.min(CACHED_BOX, BOX_SLOTS_PER_ROW * rowCount),
            (long) BOX_SLOTS_PER_GROUP * neededGroups);
    boxed = chooseBox(Math.min(MAX_BOX, allowed));
    if (!boxed) {
      slotCount =
          Math.toIntExact(
              LongMath.ceilingPowerOfTwo(
                  Math.max(MIN_SLOTS, Math.max(3L * neededGroups, 2L * expectedGroups))));
    }
    if (slots.length < slotCount) {
      slots = new int[slotCount];
    } else {
      Arrays.fill(slots, 0, slotCount, 0);
    }
    for (int group = 0; group < groupCount; group++) {
      slots[boxed ? placeInBox(group) : freeSlot(group)] = group + 1;
    }
  }

  /** A side that has been outgrown gets room to grow further, so that layouts stay rare. */
  private boolean chooseBox(long allowedSlots) {
    long volume = 1;
    for (int k = 0; k < width; k++) {
      long span = LongMath.saturatedAdd(LongMath.saturatedSubtract(highest[k], lowest[k]), 1);
      if (span > allowedSlots) {
        return false;
      }
      boolean first = groupCount == 0;
      if (first || !boxed || !inBox(k, lowest[k]) || !inBox(k, highest[k])) {
        long below = first ? 0 : span / 4;
        boxStart[k] = lowest[k] - below;
        boxLength[k] = first ? span : below + span + span / 2 + 1;
      }
      volume = LongMath.saturatedMultiply(volume, boxLength[k]);
    }
    slotCount = (int) volume;
    return volume <= allowedSlots;
  }

  private int placeInBox(int group) {
    long place = 0;
    for (int k = 0; k < width; k++) {
      place = place * boxLength[k] + (groupWords[group * width + k] - boxStart[k]);
    }
    return (int) place;
  }

  private int freeSlot(int group) {
    long hash = 0;
    for (int k = 0; k < width; k++) {
      hash = Ordering.mix(hash + groupWords[group * width + k]);
    }
    int slot = (int) hash & (slotCount - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slotCount - 1);
    }
    return slot;
  }

  void clear() {
    for (KeyWords coder : coders) {
      coder.clear();
    }
    slotCount = 0;
    boxed = false;
    groupCount = 0;
    rowCount = 0;
  }

  long retainedBytes() {
    long bytes = (long) slots.length * Integer.BYTES + (long) groupWords.length * Long.BYTES;
    for (KeyWords coder : coders) {
      bytes += coder.retainedBytes();
    }
    return bytes;
  }
}
