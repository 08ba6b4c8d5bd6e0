package dev.quarry.operators.sort;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.SortKey;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stable order of rows in memory. It sorts by the first key as a word whose order is the
 * key's, then each run of ties by the next. A string gives a word for each eight bytes of its
 * collation's sort key. Short runs, and values that have no such words, are compared.
 */
public final class RowSorter {
  /** The positions and the words, twice each, and the span of a string's sort key. */
  private static final int BYTES_PER_ROW = 32;

  /** Fewer rows in all are not worth the arrays of words. */
  private static final int MIN_ROWS = 256;

  private static final int MIN_RUN = 8;

  /** Bounds the recursion over long strings that start alike. */
  private static final int MAX_WORDS = 16;

  private final KeyOrder order;
  private final Chunk rows;
  private final Wanted wanted;
  private final int[] positions;
  private final int[] spare;
  private @Nullable WordSort byWords;
  private final StringKeys[] stringKeys;

  private RowSorter(KeyOrder order, Chunk rows, Wanted wanted) {
    this.wanted = wanted;
    this.order = order;
    this.rows = rows;
    positions = new int[rows.size()];
    spare = new int[rows.size()];
    stringKeys = new StringKeys[order.keyCount()];
    for (int row = 0; row < positions.length; row++) {
      positions[row] = row;
    }
  }

  /** The positions of the rows, in their order. */
  static int[] sort(KeyOrder order, Chunk rows) {
    return sort(order, rows, Wanted.ALL);
  }

  static int[] sort(KeyOrder order, Chunk rows, Wanted wanted) {
    RowSorter sorter = new RowSorter(order, rows, wanted);
    if (rows.size() < MIN_ROWS) {
      sorter.sortByComparing(0, rows.size(), 0);
    } else {
      sorter.byWords = new WordSort(sorter.positions, sorter.spare, rows.size(), wanted);
      sorter.sort(0, rows.size(), 0);
    }
    return sorter.positions;
  }

  /** The positions of some values, in ascending order. */
  public static int[] sort(Vector values, SqlType type) {
    ColumnRef column = new ColumnRef(0, "value", type, true);
    return sort(
        new KeyOrder(List.of(new SortKey(column, false)), List.of(column)),
        new ColumnChunk(values.size(), values));
  }

  /** The memory that sorting takes, beside that of the rows. */
  static long workingBytes(KeyOrder order, ColumnChunk rows) {
    long bytes = (long) rows.size() * BYTES_PER_ROW;
    for (int column : order.keyColumns) {
      bytes += rows.column(column) instanceof BytesVector strings ? strings.retainedBytes() : 0;
    }
    return bytes;
  }

  /** Sorts rows that tie on the keys before {@code key}. */
  private void sort(int from, int to, int key) {
    if (to - from < 2 || !wanted.overlaps(from, to) || key == order.keyCount()) {
      return;
    }
    Vector values = rows.column(order.keyColumns[key]);
    if (to - from < MIN_RUN
        || order.keyType(key).kind() == TypeKind.JSON
        || (values instanceof DecimalVector decimals && decimals.mayHaveWide())) {
      sortByComparing(from, to, key);
      return;
    }
    int start = from;
    int end = to;
    if (values.mayHaveNulls() && order.descending[key]) {
      end = moveToFront(from, to, values, false);
      sort(end, to, key + 1);
    } else if (values.mayHaveNulls()) {
      start = moveToFront(from, to, values, true);
      sort(from, start, key + 1);
    }
    if (values instanceof BytesVector strings) {
      if (stringKeys[key] == null) {
        stringKeys[key] = new StringKeys(strings, order.keyType(key).collation().collator());
      }
      stringKeys[key].encode(positions, start, end);
    }
    sortByWord(start, end, key, 0);
  }

  /** Puts the NULLs or the others first, and returns where they end. */
  private int moveToFront(int from, int to, Vector values, boolean nulls) {
    int front = from;
    int others = 0;
    for (int i = from; i < to; i++) {
      if (values.isNull(positions[i]) == nulls) {
        positions[front++] = positions[i];
      } else {
        spare[others++] = positions[i];
      }
    }
    System.arraycopy(spare, 0, positions, front, others);
    return front;
  }

  private void sortByWord(int from, int to, int key, int depth) {
    WordSort sorter = requireNonNull(byWords);
    long[] words = sorter.words;
    fillWords(from, to, key, depth, words);
    sorter.sort(from, to);
    StringKeys strings = stringKeys[key];
    if (strings == null && key + 1 == order.keyCount()) {
      return;
    }
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && words[end] == words[start]) {
        end++;
      }
      if (end - start == 1 || !wanted.overlaps(start, end)) {
        continue;
      }
      if (strings == null || !strings.hasWord(positions[start], depth + 1)) {
        sort(start, end, key + 1);
      } else if (depth < MAX_WORDS) {
        sortByWord(start, end, key, depth + 1);
      } else {
        sortByComparing(start, end, key);
      }
    }
  }

  private void fillWords(int from, int to, int key, int depth, long[] words) {
    Vector values = rows.column(order.keyColumns[key]);
    long inversion = order.descending[key] ? -1 : 0;
    if (values instanceof LongVector longs) {
      boolean unsigned = order.keyType(key).unsigned() && !(values instanceof DecimalVector);
      long flip = inversion ^ (unsigned ? Long.MIN_VALUE : 0);
      for (int i = from; i < to; i++) {
        words[i] = longs.get(positions[i]) ^ flip;
      }
    } else if (values instanceof DoubleVector doubles) {
      for (int i = from; i < to; i++) {
        // Adding zero makes a negative zero positive. Negative numbers grow the other way.
        long bits = Double.doubleToLongBits(doubles.get(positions[i]) + 0.0);
        words[i] = bits ^ ((bits >> 63) >>> 1) ^ inversion;
      }
    } else {
      StringKeys strings = stringKeys[key];
      for (int i = from; i < to; i++) {
        words[i] = strings.word(positions[i], depth) ^ Long.MIN_VALUE ^ inversion;
      }
    }
  }

  private void sortByComparing(int from, int to, int key) {
    System.arraycopy(positions, from, spare, from, to - from);
    IntArrays.mergeSort(positions, from, to, (a, b) -> order.compare(key, rows, a, rows, b), spare);
  }
}
