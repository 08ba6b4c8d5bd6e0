package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** MIN and MAX of values that are held as longs. */
final class LongExtreme implements Accumulator {
  /** Turns a value into a word of which the largest, as a signed long, is wanted. */
  private final long flip;

  private long[] words = {};
  private boolean[] seen = {};

  LongExtreme(SqlType type, boolean largest) {
    flip = (type.unsigned() ? Long.MIN_VALUE : 0) ^ (largest ? 0 : -1);
  }

  @Override
  public void grow(int groupCount) {
    int old = words.length;
    if (old < groupCount) {
      words = Capacities.atLeast(words, groupCount);
      seen = Arrays.copyOf(seen, words.length);
      Arrays.fill(words, old, words.length, Long.MIN_VALUE);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    LongVector input = (LongVector) arguments[0];
    long[] values = input.values();
    for (int row = 0; row < rows; row++) {
      int group = groups[row];
      long word = values[row] ^ flip;
      if (word >= words[group] && !input.isNull(row)) {
        words[group] = word;
        seen[group] = true;
      }
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    add(states, groups, rows);
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendResult(first, end, states[0]);
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      if (seen[group]) {
        ((LongVector) result).append(words[group] ^ flip);
      } else {
        result.appendNull();
      }
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(words, 0, groupCount, Long.MIN_VALUE);
    Arrays.fill(seen, 0, groupCount, false);
  }

  @Override
  public long retainedBytes() {
    return (long) words.length * (Long.BYTES + 1);
  }
}
