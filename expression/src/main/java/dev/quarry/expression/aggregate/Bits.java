package dev.quarry.expression.aggregate;

import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** BIT_AND, BIT_OR and BIT_XOR. AND is kept inverted, so that every empty group is zero. */
final class Bits implements Accumulator {
  private final boolean exclusive;
  private final long inversion;
  private long[] bits = {};

  Bits(AggregateFunction function) {
    exclusive = function == AggregateFunction.BIT_XOR;
    inversion = function == AggregateFunction.BIT_AND ? -1 : 0;
  }

  @Override
  public void grow(int groupCount) {
    bits = Capacities.atLeast(bits, groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    LongVector input = (LongVector) arguments[0];
    for (int row = 0; row < rows; row++) {
      long value = input.isNull(row) ? 0 : input.get(row) ^ inversion;
      bits[groups[row]] = exclusive ? bits[groups[row]] ^ value : bits[groups[row]] | value;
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
      ((LongVector) result).append(bits[group] ^ inversion);
    }
  }

  @Override
  public void clear(int groupCount) {
    Arrays.fill(bits, 0, groupCount, 0);
  }

  @Override
  public long retainedBytes() {
    return (long) bits.length * Long.BYTES;
  }
}
