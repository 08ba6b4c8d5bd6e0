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
  private final Bounds given = new Bounds();
  private final Bounds encoded = new Bounds();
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
      given.cover(longs.values(), size);
      min = given.low;
      max = given.high;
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
    encoded.cover(buffer, size);
    min = encoded.low;
    max = encoded.high;
    return buffer;
  }

  /** No word of the last call is lower. */
  long min() {
    return min;
  }

  long max() {
    return max;
  }

  private long lowest(LongVector longs) {
    return longs.mayHaveNulls() ? Math.min(max, KeySet.boundsOf(longs).min()) : min;
  }

  /** The bounds of a chunk's words, or those of an earlier chunk if they hold these too. */
  private static final class Bounds {
    long low = 1;
    long high;

    /** Testing bounds is far quicker than finding them. */
    void cover(long[] words, int size) {
      long first = low;
      long last = high;
      boolean known = first <= last && last - first >= 0;
      long signs = 0;
      for (int row = 0; known && row < size; row++) {
        signs |= (words[row] - first) | (last - words[row]);
      }
      if (known && signs >= 0) {
        return;
      }
      // Bounds that have become too wide to be of use start anew.
      boolean keeps = known && first >= FIRST_PLAIN_NUMBER;
      first = keeps ? first : Long.MAX_VALUE;
      last = keeps ? last : Long.MIN_VALUE;
      for (int row = 0; row < size; row++) {
        first = Math.min(first, words[row]);
        last = Math.max(last, words[row]);
      }
      low = first;
      high = last;
    }

    void clear() {
      low = 1;
      high = 0;
    }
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
    given.clear();
    encoded.clear();
    dictionary = null;
    hasNullWord = false;
  }

  long retainedBytes() {
    return interner.retainedBytes() + (long) numberOfCode.length * Integer.BYTES;
  }
}
