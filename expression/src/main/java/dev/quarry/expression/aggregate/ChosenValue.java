package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** Keeps at most one value of any type for each group. */
abstract class ChosenValue implements Accumulator {
  private final SqlType type;

  /** A new choice is appended, since a string cannot be replaced in place. */
  Vector values;

  /** One more than the position of each group's value, so that zero means none. */
  int[] positions = {};

  /** Room for a list of rows. */
  int[] listed = {};

  ChosenValue(SqlType type) {
    this.type = type;
    values = Vector.of(type);
  }

  final void choose(int group, Vector source, int row) {
    values.append(source, row);
    positions[group] = values.size();
  }

  /** Drops the values that were replaced, once they are the majority. */
  final void compact() {
    if (values.size() <= 2 * positions.length + Chunk.CAPACITY) {
      return;
    }
    Vector old = values;
    values = Vector.of(type);
    for (int group = 0; group < positions.length; group++) {
      if (positions[group] != 0) {
        choose(group, old, positions[group] - 1);
      }
    }
  }

  @Override
  public final void grow(int groupCount) {
    positions = Capacities.atLeast(positions, groupCount);
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    listed = Capacities.atLeast(listed, end - first);
    int count = 0;
    for (int group = first; group < end; group++) {
      if (positions[group] == 0) {
        result.appendRows(values, listed, count);
        result.appendNull();
        count = 0;
      } else {
        listed[count++] = positions[group] - 1;
      }
    }
    result.appendRows(values, listed, count);
  }

  @Override
  public final void clear(int groupCount) {
    Arrays.fill(positions, 0, groupCount, 0);
    values.clear();
  }

  @Override
  public final long retainedBytes() {
    return values.retainedBytes() + (long) positions.length * Integer.BYTES;
  }
}
