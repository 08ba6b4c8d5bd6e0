package dev.quarry.expression.eval;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SpecialForm;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code value IN (list)}: a binary search of the constants, then a comparison with the rest. */
final class InEvaluator implements Evaluator {
  private static final long ABSENT = 0;
  private static final long FOUND = 1;
  private static final long UNKNOWN = 2;

  private final Evaluator value;
  private final Ordering ordering;
  private final Vector sortedConstants;
  private final boolean listsNull;
  private final List<Evaluator> others = new ArrayList<>();
  private final LongVector result = new LongVector();

  InEvaluator(SpecialForm form, EvaluatorBuilder builder) {
    Expression sought = form.arguments().get(0);
    value = builder.build(sought);
    ordering = Ordering.of(sought.type());
    Vector constants = Vector.of(sought.type());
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
    sortedConstants = Vector.of(sought.type());
    Integer[] rows = new Integer[constants.size()];
    Arrays.setAll(rows, row -> row);
    Arrays.sort(rows, (a, b) -> ordering.compareValues(constants, a, constants, b));
    for (int row : rows) {
      sortedConstants.append(constants, row);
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
        outcomes[row] = isConstant(values, row) ? FOUND : listsNull ? UNKNOWN : ABSENT;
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

  private boolean isConstant(Vector values, int row) {
    int low = 0;
    int high = sortedConstants.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = ordering.compareValues(sortedConstants, middle, values, row);
      if (order == 0) {
        return true;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return false;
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
