package dev.quarry.expression.eval;

import com.google.common.math.IntMath;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SpecialForm;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** {@code value IN (list)}: a lookup among the constants, then a comparison with the rest. */
final class InEvaluator implements Evaluator {
  private static final long ABSENT = 0;
  private static final long FOUND = 1;
  private static final long UNKNOWN = 2;

  private final Evaluator value;
  private final Ordering ordering;
  private final Vector constants;

  /** An open-addressed table of one more than each constant's position. Most slots are free. */
  private final int[] slots;

  private final boolean listsNull;
  private final List<Evaluator> others = new ArrayList<>();
  private final LongVector result = new LongVector();

  InEvaluator(SpecialForm form, EvaluatorBuilder builder) {
    Expression sought = form.arguments().get(0);
    value = builder.build(sought);
    ordering = Ordering.of(sought.type());
    constants = Vector.of(sought.type());
    boolean sawNull = false;
    for (Expression item : form.arguments().subList(1, form.arguments().size())) {
      if (!(item instanceof Constant constant)) {
        others.add(builder.build(item));
      } else if (constant.value() == null) {
        sawNull = true;
      } else {
        constants.appendBoxed(constant.value());
      }
    }
    listsNull = sawNull;
    slots =
        new int
            [IntMath.ceilingPowerOfTwo(
                2 * constants.size() + 16 * Math.min(constants.size(), 64) + 1)];
    for (int row = 0; row < constants.size(); row++) {
      slots[slotOf(constants, row)] = row + 1;
    }
  }

  @Override
  public Vector evaluate(Chunk input) {
    Vector values = value.evaluate(input);
    int size = input.size();
    result.reset(size);
    long[] outcomes = result.values();
    for (int row = 0; row < size; row++) {
      if (values.isNull(row)) {
        outcomes[row] = UNKNOWN;
      } else {
        outcomes[row] = slots[slotOf(values, row)] != 0 ? FOUND : listsNull ? UNKNOWN : ABSENT;
      }
    }
    for (Evaluator other : others) {
      compareWith(other.evaluate(input), values, outcomes);
    }
    for (int row = 0; row < size; row++) {
      if (outcomes[row] == UNKNOWN) {
        result.setNull(row);
      }
    }
    return result;
  }

  /** The slot of the constant that equals a value, or else a free one. */
  private int slotOf(Vector values, int row) {
    int slot = (int) Ordering.mix(ordering.hashValue(values, row)) & (slots.length - 1);
    while (slots[slot] != 0 && !ordering.equalValues(constants, slots[slot] - 1, values, row)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void compareWith(Vector items, Vector values, long[] outcomes) {
    for (int row = 0; row < values.size(); row++) {
      if (outcomes[row] == FOUND || values.isNull(row)) {
        continue;
      }
      if (items.isNull(row)) {
        outcomes[row] = UNKNOWN;
      } else if (ordering.equalValues(values, row, items, row)) {
        outcomes[row] = FOUND;
      }
    }
  }
}
