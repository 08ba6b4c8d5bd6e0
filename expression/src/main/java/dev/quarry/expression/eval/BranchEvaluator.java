package dev.quarry.expression.eval;

import dev.quarry.expression.SpecialForm;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.Vector;

/** CASE and COALESCE: each row takes its value from the first branch that claims it. */
final class BranchEvaluator implements Evaluator {
  private final boolean isCase;
  private final Evaluator[] arguments;
  private final PendingRows pending;
  private final SelectedChunk claimedView;

  /** The branches' values one after another; {@code positions} says where each row's is. */
  private final Vector collected;

  private final Vector result;
  private int[] positions = {};
  private int[] claimed = {};

  BranchEvaluator(SpecialForm form, Scope scope) {
    isCase = form.form() == SpecialForm.Form.CASE;
    arguments = new EvaluatorBuilder(scope).buildInTurn(form.arguments());
    pending = new PendingRows(scope.inputTypes());
    claimedView = new SelectedChunk(scope.inputTypes());
    collected = Vector.of(form.type());
    result = Vector.of(form.type());
  }

  @Override
  public Vector evaluate(Chunk input) {
    positions = Capacities.atLeast(positions, input.size());
    claimed = Capacities.atLeast(claimed, input.size());
    collected.clear();
    pending.startWithAll(input);
    int last = arguments.length - 1;
    for (int k = 0; k < last && pending.count() > 0; k += isCase ? 2 : 1) {
      if (isCase) {
        takeWhereTrue(input, arguments[k], arguments[k + 1]);
      } else {
        takeWhereNotNull(arguments[k]);
      }
    }
    if (pending.count() > 0) {
      collect(arguments[last].evaluate(pending.chunk()), pending.rows());
    }
    result.gather(collected, positions, input.size());
    return result;
  }

  private void takeWhereTrue(Chunk input, Evaluator condition, Evaluator branch) {
    LongVector truth = (LongVector) condition.evaluate(pending.chunk());
    int[] rows = pending.rows();
    int taken = 0;
    int left = 0;
    for (int i = 0; i < pending.count(); i++) {
      int row = rows[i];
      int isTrue = truth.get(i) != 0 && !truth.isNull(i) ? 1 : 0;
      claimed[taken] = row;
      rows[left] = row;
      taken += isTrue;
      left += 1 - isTrue;
    }
    pending.keep(left);
    if (taken > 0) {
      collect(branch.evaluate(claimedView.select(input, claimed, taken)), claimed);
    }
  }

  private void takeWhereNotNull(Evaluator branch) {
    Vector values = branch.evaluate(pending.chunk());
    int[] rows = pending.rows();
    collect(values, rows);
    int left = 0;
    for (int i = 0; i < pending.count(); i++) {
      if (values.isNull(i)) {
        rows[left++] = rows[i];
      }
    }
    pending.keep(left);
  }

  private void collect(Vector values, int[] rows) {
    int first = collected.size();
    collected.appendAll(values);
    for (int i = 0; i < values.size(); i++) {
      positions[rows[i]] = first + i;
    }
  }
}
