package dev.quarry.coprocessor.columns;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.text.Ascii;
import java.util.Arrays;

/**
 * Which of some neighbouring rows of a segment are still wanted: a byte for each block of eight.
 */
final class Marks {
  static final int BLOCK = Byte.SIZE;

  /** The segment's row of the first bit. */
  int first;

  /** Zero from the last row to the end of its word. */
  byte[] bits = {};

  /** What {@link #listBlocks} found. */
  int[] blocks = {};

  private int rows;

  static int blocksFor(int rows) {
    return (rows + BLOCK - 1) / BLOCK;
  }

  void markAll(int firstRow, int count) {
    first = firstRow;
    rows = count;
    if (bits.length < count / BLOCK + Long.BYTES) {
      bits = new byte[count / BLOCK + Long.BYTES];
    }
    Arrays.fill(bits, 0, count / BLOCK, (byte) -1);
    Ascii.setWord(bits, count / BLOCK, (1L << (count % BLOCK)) - 1);
  }

  int blockCount() {
    return blocksFor(rows);
  }

  void unmark(int segmentRow) {
    int row = segmentRow - first;
    bits[row / BLOCK] &= (byte) ~(1 << (row % BLOCK));
  }

  void clear() {
    Arrays.fill(bits, (byte) 0);
  }

  /** Keeps the rows that have their bit among those of the whole segment. */
  void retain(byte[] ofSegment) {
    byte[] own = bits;
    for (int block = 0, offset = first / BLOCK, end = blockCount(); block < end; block++) {
      own[block] &= ofSegment[offset + block];
    }
  }

  /** Lists the blocks that have a marked row, and returns their number. */
  int listBlocks() {
    int end = blockCount();
    blocks = Capacities.atLeast(blocks, end);
    byte[] own = bits;
    int[] list = blocks;
    int count = 0;
    for (int block = 0; block < end; block++) {
      list[count] = block;
      count += -(own[block] & 0xFF) >>> 31;
    }
    return count;
  }

  int rows() {
    return rows;
  }

  int count() {
    int count = 0;
    for (int row = 0; row < rows; row += Long.SIZE) {
      count += countInWord(row);
    }
    return count;
  }

  /** Of the 64 rows from a multiple of that on. */
  int countInWord(int row) {
    return Long.bitCount(Ascii.word(bits, row / BLOCK));
  }

  /**
   * Writes the segment's rows for the marks between two words, in order, and perhaps four numbers
   * more. Taking four at a time leaves few branches to mispredict.
   */
  void listRows(int from, int to, int[] out) {
    int count = 0;
    for (int row = from; row < to; row += Long.SIZE) {
      long word = Ascii.word(bits, row / BLOCK);
      int base = first + row;
      if (word == -1) {
        for (int i = 0; i < Long.SIZE; i++) {
          out[count + i] = base + i;
        }
        count += Long.SIZE;
        continue;
      }
      int at = count;
      count += Long.bitCount(word);
      do {
        out[at] = base + Long.numberOfTrailingZeros(word);
        word &= word - 1;
        out[at + 1] = base + Long.numberOfTrailingZeros(word);
        word &= word - 1;
        out[at + 2] = base + Long.numberOfTrailingZeros(word);
        word &= word - 1;
        out[at + 3] = base + Long.numberOfTrailingZeros(word);
        word &= word - 1;
        at += 4;
      } while (word != 0);
    }
  }
}
