package dev.quarry.operators.aggregate;

import dev.quarry.operators.Interner;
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
 * <p>A string's word is its interned number. A number is its own word, unless it is NULL, wide, or
 * among the lowest longs: those are interned, and their words are the lowest longs.
 */
final class KeyWords {
  private static final long FIRST_PLAIN_WORD = Long.MIN_VALUE + Integer.MAX_VALUE;
  private static final int UNSEEN = -1;

  private final Interner interner;
  private long[] buffer = {};
  private @Nullable Dictionary dictionary;
  private int[] numberOfCode = {};
  private long min;
  private long max;

  KeyWords(SqlType type) {
    interner = new Interner(type);
  }

  /** A word for each row, valid while the vector is and until the next call. */
  long[] encode(Vector vector) {
    int size = vector.size();
    if (vector instanceof LongVector longs
        && !longs.mayHaveNulls()
        && !(longs instanceof DecimalVector decimals && decimals.mayHaveWide())) {
      measure(longs.values(), size);
      if (min >= FIRST_PLAIN_WORD) {
        return longs.values();
      }
    }
    buffer = Capacities.atLeast(buffer, size);
    if (vector instanceof BytesVector strings) {
      encodeStrings(strings);
    } else {
      encodeNumbers(vector);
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

  private void encodeNumbers(Vector vector) {
    for (int row = 0; row < vector.size(); row++) {
      // Adding zero makes a negative zero positive.
      long word =
          vector instanceof LongVector longs
              ? longs.get(row)
              : Double.doubleToRawLongBits(((DoubleVector) vector).get(row) + 0.0);
      boolean plain =
          word >= FIRST_PLAIN_WORD
              && !vector.isNull(row)
              && !(vector instanceof DecimalVector decimals && decimals.isWide(row));
      buffer[row] = plain ? word : Long.MIN_VALUE + interner.intern(vector, row);
    }
  }

  private void encodeStrings(BytesVector strings) {
    Dictionary entries = strings.dictionary();
    if (entries == null || !entries.isSmall()) {
      for (int row = 0; row < strings.size(); row++) {
        buffer[row] = interner.intern(strings, row);
      }
      return;
    }
    if (entries != dictionary) {
      dictionary = entries;
      numberOfCode = Capacities.atLeast(numberOfCode, entries.size());
      Arrays.fill(numberOfCode, 0, entries.size(), UNSEEN);
    }
    int[] codes = strings.codes();
    int[] numbers = numberOfCode;
    long[] words = buffer;
    for (int row = 0, size = strings.size(); row < size; row++) {
      int number = numbers[codes[row]];
      if (number == UNSEEN) {
        number = interner.intern(strings, row);
        numbers[codes[row]] = number;
      }
      words[row] = number;
    }
  }

  void clear() {
    interner.clear();
    dictionary = null;
  }

  long retainedBytes() {
    return interner.retainedBytes();
  }
}
