package dev.quarry.expression.eval;

import dev.quarry.expression.Expression;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import java.util.List;

/** Finds the rows for which all conditions are true. Each sees only the rows that are left. */
public final class Filter {
  private final Evaluator[] conditions;
  private final PendingRows pending;

  public Filter(List<Expression> conditions, Scope scope) {
    this.conditions = new EvaluatorBuilder(scope).buildInTurn(conditions);
    for (int i = 0; i < this.conditions.length; i++) {
      Evaluator searched = SearchedOr.of(conditions.get(i), scope);
      if (searched != null) {
        this.conditions[i] = searched;
      }
    }
    pending = new PendingRows(scope.inputTypes());
  }

  /** Returns how many rows pass. */
  public int select(Chunk input) {
    pending.startWithAll(input);
    int[] rows = pending.rows();
    for (int k = 0; k < conditions.length && pending.count() > 0; k++) {
      pending.keep(keepTrue((LongVector) conditions[k].evaluate(pending.chunk()), rows));
    }
    return pending.count();
  }

  private static int keepTrue(LongVector truth, int[] rows) {
    long[] values = truth.values();
    int size = truth.size();
    int kept = 0;
    if (truth.mayHaveNulls()) {
      for (int i = 0; i < size; i++) {
        rows[kept] = rows[i];
        kept += values[i] != 0 && !truth.isNull(i) ? 1 : 0;
      }
    } else {
      for (int i = 0; i < size; i++) {
        rows[kept] = rows[i];
        // The top bit of "v | -v" says whether v is nonzero, with no branch to mispredict.
        kept += (int) ((values[i] | -values[i]) >>> 63);
      }
    }
    return kept;
  }

  /** The positions of the rows that passed, ascending. */
  public int[] rows() {
    return pending.rows();
  }

  /** The rows that passed. */
  public Chunk passed() {
    return pending.chunk();
  }
}
