package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * ANY_VALUE. Its state says whether there was a row, so that several of them in one group take
 * their values from the same row.
 */
final class FirstValue extends ChosenValue {
  FirstValue(SqlType type) {
    super(type);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    take(arguments[0], null, groups, rows);
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    take(states[0], (LongVector) states[1], groups, rows);
  }

  private void take(Vector source, @Nullable LongVector hadRow, int[] groups, int rows) {
    listed = Capacities.atLeast(listed, rows);
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if (positions[groups[row]] == 0 && (hadRow == null || hadRow.get(row) != 0)) {
        listed[count++] = row;
        positions[groups[row]] = values.size() + count;
      }
    }
    values.appendRows(source, listed, count);
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendResult(first, end, states[0]);
    for (int group = first; group < end; group++) {
      ((LongVector) states[1]).append(positions[group] == 0 ? 0 : 1);
    }
  }
}
