package dev.quarry.operators;

import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a scalar subquery its one row. */
public final class SingleRowOperator implements Operator {
  private final Operator input;
  private final RowBuffer row;
  private boolean done;

  public SingleRowOperator(Operator input, List<SqlType> types, MemoryBudget memory) {
    this.input = input;
    row = new RowBuffer(types, memory);
  }

  @Override
  public void open() {
    done = false;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (done) {
      return null;
    }
    done = true;
    for (Chunk chunk = input.next(2); chunk != null; chunk = input.next(1)) {
      if (row.size() + chunk.size() > 1) {
        throw new SqlException(ErrorCode.SUBQUERY_MORE_THAN_ONE_ROW);
      }
      row.appendAll(chunk);
    }
    if (row.size() == 0) {
      row.appendNullRow();
    }
    return row.rows();
  }

  @Override
  public void close() {
    input.close();
    row.release();
  }
}
