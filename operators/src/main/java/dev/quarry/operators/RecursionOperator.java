package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.aggregate.SeenRows;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * A recursive common table expression. It returns the anchor's rows, then runs the step on the rows
 * of the last round until a round gives none. Rows are computed only as they are asked for.
 */
public final class RecursionOperator implements Operator {
  private final Operator anchor;
  private final Operator step;

  /** The rows of the last round, which the step reads. */
  private final WorkTable workTable;

  private final @Nullable SeenRows seen;
  private final long maxRounds;
  private final EvaluationContext context;
  private RowBuffer found;
  private Operator running;
  private long rounds;
  private boolean done;

  public RecursionOperator(
      Operator anchor,
      Operator step,
      WorkTable workTable,
      boolean distinct,
      long maxRounds,
      Scope scope,
      MemoryBudget memory) {
    this.anchor = anchor;
    this.step = step;
    this.workTable = workTable;
    this.maxRounds = maxRounds;
    seen = distinct ? new SeenRows(scope.inputTypes(), memory) : null;
    context = scope.context();
    found = new RowBuffer(scope.inputTypes(), memory);
    running = anchor;
  }

  @Override
  public void open() {
    rounds = 0;
    done = false;
    running = anchor;
    anchor.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (!done) {
      Chunk chunk = strictly(wanted);
      if (chunk == null) {
        startRound();
        continue;
      }
      Chunk fresh = seen == null ? chunk : seen.unseen(chunk);
      if (fresh.size() > 0) {
        found.appendAll(fresh);
        return fresh;
      }
    }
    return null;
  }

  /** As in MySQL, the rows count as written to a table: a strict mode lets none be cut short. */
  private @Nullable Chunk strictly(int wanted) {
    boolean wasStrict = context.isStrict();
    context.setStrict(
        context.has(SqlMode.STRICT_TRANS_TABLES) || context.has(SqlMode.STRICT_ALL_TABLES));
    try {
      return running.next(wanted);
    } finally {
      context.setStrict(wasStrict);
    }
  }

  private void startRound() {
    context.checkCancelled();
    running.close();
    done = found.size() == 0;
    if (done) {
      return;
    }
    if (++rounds > maxRounds) {
      throw new SqlException(ErrorCode.RECURSION_TOO_DEEP, rounds);
    }
    RowBuffer spent = workTable.rows;
    workTable.rows = found;
    found = spent;
    found.clear();
    running = step;
    step.open();
  }

  @Override
  public void close() {
    running.close();
    found.release();
    workTable.rows.release();
    if (seen != null) {
      seen.release();
    }
  }
}
