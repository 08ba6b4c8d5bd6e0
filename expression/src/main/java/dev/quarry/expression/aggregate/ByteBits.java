package dev.quarry.expression.aggregate;

import dev.quarry.expression.function.logic.ByteOperations;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** BIT_AND, BIT_OR and BIT_XOR of binary strings. A state is NULL until its group has a value. */
final class ByteBits extends ChosenValue {
  private final IntBinaryOperator operator;
  private final byte[] neutral;

  ByteBits(AggregateFunction function, SqlType type) {
    super(type);
    operator =
        function == AggregateFunction.BIT_AND
            ? (a, b) -> a & b
            : function == AggregateFunction.BIT_OR ? (a, b) -> a | b : (a, b) -> a ^ b;
    neutral = neutral(function, type);
  }

  /** The result for no values. */
  static byte[] neutral(AggregateFunction function, SqlType type) {
    byte[] bytes = new byte[(int) type.length()];
    Arrays.fill(bytes, (byte) (function == AggregateFunction.BIT_AND ? -1 : 0));
    return bytes;
  }

  @Override
  public void add(Vector[] arguments, int[] groups, int rows) {
    BytesVector input = (BytesVector) arguments[0];
    BytesVector held = (BytesVector) values;
    Slice operand = new Slice();
    for (int row = 0; row < rows; row++) {
      int position = positions[groups[row]] - 1;
      if (input.isNull(row)) {
        continue;
      }
      if (position < 0) {
        choose(groups[row], input, row);
      } else {
        ByteOperations.combine(
            held.data(),
            held.start(position),
            held.end(position),
            input.get(row, operand),
            operator);
      }
    }
  }

  @Override
  public void merge(Vector[] states, int[] groups, int rows) {
    add(states, groups, rows);
  }

  @Override
  public void appendState(int first, int end, Vector[] states) {
    super.appendResult(first, end, states[0]);
  }

  @Override
  public void appendResult(int first, int end, Vector result) {
    for (int group = first; group < end; group++) {
      if (positions[group] == 0) {
        ((BytesVector) result).append(Slice.of(neutral));
      } else {
        result.append(values, positions[group] - 1);
      }
    }
  }
}
