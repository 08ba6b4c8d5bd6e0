package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.aggregate.SeenRows;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recursive common table expression. It returns the anchor's rows, then runs the step on the rows
 * of the last round until a round gives none. Rows are computed only as they are asked for.
 */
public final class RecursionOperator implements Operator {
  private final Operator anchor;
  private final Operator step;
  private final WorkTable workTable;
  private final @Nullable SeenRows seen;
  private final long maxRounds;
  private final EvaluationContext context;
  private RowBuffer found;
  private Operator running;
  private long rounds;
  private boolean done;

  /** The rows of the last round, which the step reads. */
  public static final class WorkTable {
    private final List<SqlType> types;
    private RowBuffer rows;

    public WorkTable(List<SqlType> types, MemoryBudget memory) {
      this.types = types;
      rows = new RowBuffer(types, memory);
    }

    public Operator newScan() {
      return new Operator() {
        private final SelectedChunk slice = new SelectedChunk(types);
        private int position;

        @Override
        public void open() {
          position = 0;
        }

        @Override
        public @Nullable Chunk next(int wanted) {
          int count = Math.min(wanted, rows.size() - position);
          position += count;
          return count == 0 ? null : slice.selectRange(rows.rows(), position - count, count);
        }

        @Override
        public void close() {}
      };
    }
  }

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
      Chunk chunk = running.next(wanted);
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
