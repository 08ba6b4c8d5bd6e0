package dev.quarry.expression.aggregate;

import dev.quarry.types.SqlType;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;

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
    for (int row = 0; row < rows; row++) {
      if (positions[groups[row]] == 0) {
        choose(groups[row], arguments[0], row);
      }
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    LongVector hadRow = (LongVector) states[1];
    for (int row = 0; row < rows; row++) {
      if (positions[groups[row]] == 0 && hadRow.get(row) != 0) {
        choose(groups[row], states[0], row);
      }
    }
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendResult(first, end, states[0]);
    for (int group = first; group < end; group++) {
      ((LongVector) states[1]).append(positions[group] == 0 ? 0 : 1);
    }
  }
}
