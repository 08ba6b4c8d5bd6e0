package dev.quarry.executor.write;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RowQuery} for one row at a time. */
public final class RowQueryRunner {
  private final ColumnChunk outer;
  private final boolean[] read;
  private final Operator query;
  private final ColumnChunk result;

  /**
   * @param columnsRead those that the plan reads
   * @param operators makes the plan's operators, in a scope that has its outer columns
   */
  public RowQueryRunner(
      RowQuery plan, Set<ColumnRef> columnsRead, Scope scope, Function<Scope, Operator> operators) {
    outer = new ColumnChunk(Scope.typesOf(plan.outer()));
    read = new boolean[outer.width()];
    for (int i = 0; i < read.length; i++) {
      read[i] = columnsRead.contains(plan.outer().get(i));
    }
    query = operators.apply(scope.withOuter(plan.outer(), outer));
    result = new ColumnChunk(Scope.typesOf(plan.plan().output()));
  }

  /** How many outer columns it has. */
  int width() {
    return read.length;
  }

  /** Gives values to {@code count} outer columns, from {@code first} on. */
  void set(int first, int count, Vector[] columns, int row) {
    for (int i = 0; i < count; i++) {
      if (read[first + i]) {
        set(first + i, columns[i], row);
      }
    }
  }

  /** Gives values to the outer columns from {@code first} on, from those at {@code source} on. */
  void setRest(int first, Chunk chunk, int source, int row) {
    for (int i = first; i < read.length; i++) {
      if (read[i]) {
        set(i, chunk.column(source + i - first), row);
      }
    }
  }

  private void set(int position, Vector values, int row) {
    outer.column(position).clear();
    outer.column(position).append(values, row);
  }

  /** The first row of the result, or null if there is none. */
  @Nullable Chunk run() {
    result.clear();
    try {
      query.open();
      Chunk first = query.next(1);
      if (first == null) {
        return null;
      }
      result.appendAll(first);
      return result;
    } finally {
      query.close();
    }
  }

  /** Whether it has a result for a row whose columns are the first outer ones. */
  boolean passes(Vector[] columns, int row) {
    set(0, columns.length, columns, row);
    return run() != null;
  }
}
