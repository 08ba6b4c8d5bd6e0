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
  private final long[] lastSpan;

  /** One more than a group's number, so that zero is a free slot. */
  private int[] slots = new int[MIN_SLOTS];

  private int slotCount;
  private boolean boxed;
  private long[] groupWords = {};
  private int groupCount;
  private int expectedGroups;
  private long rowCount;
  private int[] groups = {};
  private long[] hashes = {};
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
    lastSpan = new long[width];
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
      groups[row] = entry != 0 ? entry - 1 : addGroup(places[row], 0, row);
    }
  }

  /** Each step is taken for all rows before the next, so that their cache misses overlap. */
  private void findByHash(int rows) {
    hash(rows);
    int mask = slotCount - 1;
    int[] table = slots;
    int[] found = groups;
    long[] rowHashes = hashes;
    for (int row = 0; row < rows; row++) {
      int entry = table[(int) rowHashes[row] & mask] ^ tagOf(rowHashes[row], mask);
      found[row] = (entry & ~mask) == 0 ? entry - 1 : -1;
    }
    for (int k = 0; k < width; k++) {
      dropDiffering(k, rows);
    }
    missed = Capacities.atLeast(missed, rows);
    int missCount = 0;
    for (int row = 0; row < rows; row++) {
      missed[missCount] = row;
      missCount += found[row] >>> 31;
    }
    for (int i = 0; i < missCount; i++) {
      found[missed[i]] = search(missed[i], mask);
    }
  }

  private void hash(int rows) {
    hashes = Capacities.atLeast(hashes, rows);
    long[] mixed = hashes;
    Arrays.fill(mixed, 0, rows, 0);
    for (long[] column : words) {
      for (int row = 0; row < rows; row++) {
        mixed[row] = Ordering.mix(mixed[row] + column[row]);
      }
    }
  }

  /**
   * The bits of a slot that no group's number needs tell most other keys apart without reading
   * them.
   */
  private static int tagOf(long hash, int mask) {
    return (int) (hash >>> 32) & ~mask;
  }

  /** Makes the group -1 for each row whose word in this column is not that of its group. */
  private void dropDiffering(int column, int rows) {
    long[] given = words[column];
    long[] known = groupWords;
    int[] found = groups;
    for (int row = 0; row < rows; row++) {
      long difference = known[Math.max(0, found[row]) * width + column] ^ given[row];
      found[row] |= (int) ((difference | -difference) >> 63);
    }
  }

  private int search(int row, int mask) {
    int tag = tagOf(hashes[row], mask);
    for (int slot = (int) hashes[row] & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot];
      if (entry == 0) {
        return addGroup(slot, tag, row);
      }
      if ((entry & ~mask) == tag && hasWords((entry & mask) - 1, row)) {
        return (entry & mask) - 1;
      }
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

  private int addGroup(int slot, int tag, int row) {
    for (int k = 0; k < width; k++) {
      groupWords[groupCount * width + k] = words[k][row];
    }
    newRows[newRowCount++] = row;
    slots[slot] = tag | ++groupCount;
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
      if (boxed) {
        slots[placeInBox(group)] = group + 1;
      } else {
        putByHash(group);
      }
    }
  }

  /**
   * A side gets room for twice what it has grown since the last layout, so that layouts stay rare.
   */
  private boolean chooseBox(long allowedSlots) {
    long volume = 1;
    for (int k = 0; k < width; k++) {
      long span = LongMath.saturatedAdd(LongMath.saturatedSubtract(highest[k], lowest[k]), 1);
      if (span > allowedSlots) {
        volume = Long.MAX_VALUE;
      } else if (groupCount == 0 || !boxed || !inBox(k, lowest[k]) || !inBox(k, highest[k])) {
        long room =
            groupCount == 0 ? 0 : Math.min(span / 2 + 1, 2 * (span - lastSpan[k]) + span / 32);
        boxStart[k] = lowest[k] - room / 2;
        boxLength[k] = room / 2 + span + room;
      }
      lastSpan[k] = span;
      volume = LongMath.saturatedMultiply(volume, Math.max(1, boxLength[k]));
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

  private void putByHash(int group) {
    long hash = 0;
    for (int k = 0; k < width; k++) {
      hash = Ordering.mix(hash + groupWords[group * width + k]);
    }
    int slot = (int) hash & (slotCount - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slotCount - 1);
    }
    slots[slot] = tagOf(hash, slotCount - 1) | (group + 1);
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
