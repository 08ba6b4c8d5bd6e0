package dev.quarry.operators.aggregate;

import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.PortionOperator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.operators.spill.StoreScan;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups by the first column of a table's key, on all lanes and without an exchange. Of the groups
 * of a {@linkplain Stretches stretch}, only the lowest and the highest can have rows in another. So
 * the rest are returned at once, and the last lane to finish merges the states of those two.
 */
public final class ParallelStreamAgg {
  private final Aggregation aggregation;
  private final Scope scope;
  private final Resources resources;
  private final Scope stateScope;
  private final Workspace workspace;
  private final RowStore edges;
  private int runningLanes;

  private ParallelStreamAgg(Aggregation aggregation, Scope scope, Resources resources) {
    this.aggregation = aggregation;
    this.scope = scope;
    this.resources = resources;
    stateScope = scope.withInput(aggregation.stateColumns());
    workspace = new Workspace(resources, scope.context());
    edges = new RowStore(stateScope.inputTypes(), workspace);
  }

  /**
   * As many lanes as there are inputs.
   *
   * @param aggregation can be split. Its one key is never NULL, and is held as signed longs
   */
  public static List<Operator> of(
      List<Stretches> inputs, Aggregation aggregation, Scope scope, Resources resources) {
    ParallelStreamAgg shared = new ParallelStreamAgg(aggregation, scope, resources);
    return inputs.stream().<Operator>map(input -> shared.new Lane(input)).toList();
  }

  private synchronized void addEdge(Chunk state) {
    edges.append(state);
    if (!workspace.fits(edges.memoryBytes(), edges.size())) {
      edges.spill();
      workspace.releaseMemory();
    }
  }

  /** The operator that finishes the edges, for the last lane to ask. */
  private synchronized @Nullable Operator finishLane() {
    if (--runningLanes > 0) {
      return null;
    }
    Aggregation merging =
        new Aggregation(AggregateMode.FINAL, aggregation.groupByItems(), aggregation.aggFuncs());
    return HashAggOperator.of(
            List.of(new StoreScan(List.of(edges))), merging, stateScope, resources)
        .get(0);
  }

  private final class Lane implements Operator {
    private final Stretches stretches;
    private final Projection inputs = aggregation.inputs(scope);
    private final Operator input;
    private final AscendingGroups table = new AscendingGroups();
    private final GroupStates groups = new GroupStates(aggregation, scope.context());
    private final Reservation reservation = new Reservation(resources.memory());

    /** The first chunk of the next stretch. */
    private @Nullable Chunk pending;

    private @Nullable Operator merged;
    private boolean exhausted;
    private boolean finished;
    private int position;

    Lane(Stretches stretches) {
      this.stretches = stretches;
      input = PortionOperator.feeding(inputs, stretches, scope);
    }

    @Override
    public void open() {
      runningLanes++;
      exhausted = false;
      finished = false;
      position = 0;
      input.open();
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      while (position < groups.count() || !exhausted) {
        if (position == groups.count()) {
          readStretch();
        } else if (table.isEdge(position)) {
          addEdge(groups.states(position++, 1));
        } else {
          int first = position;
          position = Math.min(first + Chunk.CAPACITY, table.nextEdge(first));
          return groups.results(first, position - first);
        }
      }
      if (!finished) {
        finished = true;
        merged = finishLane();
        if (merged != null) {
          merged.open();
        }
      }
      return merged == null ? null : merged.next(wanted);
    }

    private void readStretch() {
      table.clear();
      groups.clear();
      position = 0;
      Chunk chunk = pending != null ? pending : input.next(Chunk.CAPACITY);
      long stretch = stretches.stretch();
      for (; chunk != null && stretches.stretch() == stretch; chunk = input.next(Chunk.CAPACITY)) {
        Chunk rows = inputs.apply(chunk);
        int[] groupOfRow = table.findOrAdd((LongVector) rows.column(0));
        groups.addGroups(rows, table.newRows(), table.newRowCount());
        groups.accumulate(rows, groupOfRow);
        reservation.cover(groups.retainedBytes());
      }
      pending = chunk;
      exhausted = chunk == null;
    }

    @Override
    public void close() {
      input.close();
      if (merged != null) {
        merged.close();
        merged = null;
      }
      pending = null;
      if (reservation.release()) {
        groups.freeWhenCleared();
      }
      groups.clear();
      runningLanes = 0;
      edges.clear();
      workspace.release();
    }
  }
}
