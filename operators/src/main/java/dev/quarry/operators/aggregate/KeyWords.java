package dev.quarry.operators.aggregate;

import dev.quarry.operators.Interner;
import dev.quarry.operators.join.KeySet;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.Dictionary;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one key column into words that are equal exactly when the values are.
 *
 * <p>A string's word is its interned number. NULL takes the word just below the first chunk's
 * numbers, so that the words stay close together. A number above that is its own word, and any
 * other moves down by one. Numbers that are wide or among the lowest longs are interned, and their
 * words are the lowest longs.
 */
final class KeyWords {
  private static final long FIRST_PLAIN_NUMBER = Long.MIN_VALUE + Integer.MAX_VALUE;
  private static final int UNSEEN = -1;
  private static final int PENDING = -2;

  /** Clearing the notes on so many entries of a dictionary costs less than interning one row. */
  private static final int ENTRIES_PER_ROW = 32;

  private final Interner interner;
  private long[] buffer = {};
  private int[] rows = {};
  private int[] numbers = {};
  private @Nullable Dictionary dictionary;
  private int[] numberOfCode = {};
  private boolean remembers;
  private long rowsSeen;
  private boolean hasNullWord;
  private long nullWord;
  private long min;
  private long max;

  KeyWords(SqlType type) {
    interner = new Interner(type);
  }

  /** A word for each row, valid while the vector is and until the next call. */
  long[] encode(Vector vector) {
    int size = vector.size();
    boolean narrow = false;
    if (vector instanceof LongVector longs) {
      measure(longs.values(), size);
      narrow =
          min >= FIRST_PLAIN_NUMBER
              && !(longs instanceof DecimalVector decimals && decimals.mayHaveWide());
      if (!hasNullWord) {
        hasNullWord = true;
        nullWord = narrow ? lowest(longs) - 1 : -1;
      }
      if (narrow && min > nullWord && !longs.mayHaveNulls()) {
        return longs.values();
      }
    }
    buffer = Capacities.atLeast(buffer, size);
    if (vector instanceof BytesVector strings) {
      encodeStrings(strings);
    } else if (narrow) {
      encodeNarrow((LongVector) vector);
    } else {
      encodeAny(vector);
    }
    measure(buffer, size);
    return buffer;
  }

  /** The lowest word of the last call. */
  long min() {
    return min;
  }

  long max() {
    return max;
  }

  private long lowest(LongVector longs) {
    return longs.mayHaveNulls() ? Math.min(max, KeySet.boundsOf(longs).min()) : min;
  }

  private void measure(long[] words, int size) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      low = Math.min(low, words[row]);
      high = Math.max(high, words[row]);
    }
    min = low;
    max = high;
  }

  private void encodeNarrow(LongVector longs) {
    long[] values = longs.values();
    long[] words = buffer;
    long gap = nullWord;
    for (int row = 0, size = longs.size(); row < size; row++) {
      long word = values[row] - (values[row] <= gap ? 1 : 0);
      words[row] = longs.isNull(row) ? gap : word;
    }
  }

  private void encodeAny(Vector vector) {
    for (int row = 0; row < vector.size(); row++) {
      // Adding zero makes a negative zero positive.
      long number =
          vector instanceof LongVector longs
              ? longs.get(row)
              : Double.doubleToRawLongBits(((DoubleVector) vector).get(row) + 0.0);
      if (vector.isNull(row)) {
        buffer[row] = nullWord;
      } else if (number < FIRST_PLAIN_NUMBER
          || (vector instanceof DecimalVector decimals && decimals.isWide(row))) {
        buffer[row] = Long.MIN_VALUE + interner.intern(vector, row);
      } else {
        buffer[row] = number <= nullWord ? number - 1 : number;
      }
    }
  }

  private void encodeStrings(BytesVector strings) {
    int size = strings.size();
    rows = Capacities.atLeast(rows, size);
    numbers = Capacities.atLeast(numbers, size);
    Dictionary entries = strings.dictionary();
    if (entries != dictionary) {
      dictionary = entries;
      remembers = false;
      rowsSeen = 0;
    }
    rowsSeen += size;
    if (entries == null || rowsSeen * ENTRIES_PER_ROW < entries.size()) {
      for (int row = 0; row < size; row++) {
        rows[row] = row;
      }
      interner.internAll(strings, rows, size, numbers);
      for (int row = 0; row < size; row++) {
        buffer[row] = numbers[row];
      }
      return;
    }
    if (!remembers) {
      remembers = true;
      numberOfCode = Capacities.atLeast(numberOfCode, entries.size());
      Arrays.fill(numberOfCode, 0, entries.size(), UNSEEN);
    }
    if (!translate(strings.codes(), size)) {
      internUnseen(strings);
      translate(strings.codes(), size);
    }
  }

  /** Returns whether all codes had been seen. */
  private boolean translate(int[] codes, int size) {
    int[] known = numberOfCode;
    long[] words = buffer;
    int signs = 0;
    for (int row = 0; row < size; row++) {
      int number = known[codes[row]];
      words[row] = number;
      signs |= number;
    }
    return signs >= 0;
  }

  private void internUnseen(BytesVector strings) {
    int[] codes = strings.codes();
    int count = 0;
    for (int row = 0; row < strings.size(); row++) {
      if (numberOfCode[codes[row]] == UNSEEN) {
        numberOfCode[codes[row]] = PENDING;
        rows[count++] = row;
      }
    }
    interner.internAll(strings, rows, count, numbers);
    for (int i = 0; i < count; i++) {
      numberOfCode[codes[rows[i]]] = numbers[i];
    }
  }

  void clear() {
    interner.clear();
    dictionary = null;
    hasNullWord = false;
  }

  long retainedBytes() {
    return interner.retainedBytes() + (long) numberOfCode.length * Integer.BYTES;
  }
}
