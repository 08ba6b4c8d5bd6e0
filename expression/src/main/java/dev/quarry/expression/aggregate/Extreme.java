package dev.quarry.expression.aggregate;

import dev.quarry.expression.Ordering;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Vector;

/** MIN and MAX. */
final class Extreme extends ChosenValue {
  private final Ordering ordering;

  /** 1 for the largest value, -1 for the smallest. */
  private final int direction;

  Extreme(SqlType type, int direction) {
    super(type);
    this.direction = direction;
    ordering = Ordering.of(type);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    Vector input = arguments[0];
    for (int row = 0; row < rows; row++) {
      int position = positions[groups[row]];
      if (!input.isNull(row)
          && (position == 0
              || Integer.signum(ordering.compareValues(input, row, values, position - 1))
                  == direction)) {
        choose(groups[row], input, row);
      }
    }
    compact();
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    add(states, groups, rows);
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    appendResult(first, end, states[0]);
  }
}
