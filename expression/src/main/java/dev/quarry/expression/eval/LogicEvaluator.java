package dev.quarry.expression.eval;

import dev.quarry.expression.SpecialForm;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;

/** AND and OR in three-valued logic. An operand sees only the rows that are still undecided. */
final class LogicEvaluator implements Evaluator {
  private final Evaluator[] operands;

  /** The value of an operand that settles the result: true for OR, false for AND. */
  private final boolean decisive;

  private final PendingRows pending;
  private final LongVector result = new LongVector();
  private boolean[] sawNull = {};

  LogicEvaluator(SpecialForm form, Scope scope) {
    operands = new EvaluatorBuilder(scope).buildInTurn(form.arguments());
    decisive = form.form() == SpecialForm.Form.OR;
    pending = new PendingRows(scope.inputTypes());
  }

  @Override
  public Vector evaluate(Chunk input) {
    int size = input.size();
    if (sawNull.length < size) {
      sawNull = new boolean[Capacities.grow(sawNull.length, size)];
    }
    Arrays.fill(sawNull, 0, size, false);
    pending.startWithAll(input);
    int[] rows = pending.rows();
    for (int k = 0; k < operands.length && pending.count() > 0; k++) {
      LongVector operand = (LongVector) operands[k].evaluate(pending.chunk());
      long[] values = operand.values();
      int undecided = 0;
      for (int i = 0; i < pending.count(); i++) {
        int row = rows[i];
        boolean isNull = operand.isNull(i);
        sawNull[row] |= isNull;
        rows[undecided] = row;
        undecided += isNull || (values[i] != 0) != decisive ? 1 : 0;
      }
      pending.keep(undecided);
    }
    result.reset(size);
    long[] values = result.values();
    Arrays.fill(values, 0, size, decisive ? 1 : 0);
    for (int i = 0; i < pending.count(); i++) {
      values[rows[i]] = decisive ? 0 : 1;
      if (sawNull[rows[i]]) {
        result.setNull(rows[i]);
      }
    }
    return result;
  }
}
