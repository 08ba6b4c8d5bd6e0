package dev.quarry.expression.aggregate;

import dev.quarry.types.vector.Vector;

/** An aggregate whose arguments are the results of earlier groups, and serve as partial states. */
record MergedResults(Accumulator total) implements Accumulator {
  @Override
  public void grow(int groupCount) {
    total.grow(groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    total.merge(arguments, groups, rows);
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    total.merge(states, groups, rows);
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    total.appendState(first, end, states);
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    total.appendResult(first, end, result);
  }

  @Override
  public void clear(int groupCount) {
    total.clear(groupCount);
  }

  @Override
  public long retainedBytes() {
    return total.retainedBytes();
  }
}
