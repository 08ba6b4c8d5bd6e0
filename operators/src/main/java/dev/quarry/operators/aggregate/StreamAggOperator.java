package dev.quarry.operators.aggregate;

import dev.quarry.expression.Ordering;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.PortionOperator;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups rows that arrive with equal keys together. It holds one chunk's groups at a time. */
public final class StreamAggOperator implements Operator {
  private final Operator input;

  private final Projection inputs;

  private final Ordering[] orderings;
  private final SelectedChunk part;
  private final Reservation reservation;
  private final GroupStates groups;
  private int[] groupOfRow = {};
  private int[] firstRows = {};

  /** The chunk whose last group is still to be taken in, once the finished ones have been read. */
  private @Nullable Chunk unfinished;

  private int unfinishedFrom;
  private boolean done;

  public StreamAggOperator(
      Operator input, Aggregation aggregation, Scope scope, MemoryBudget memory) {

    inputs = aggregation.inputs(scope);
    this.input = PortionOperator.feeding(inputs, input, scope);

    orderings = aggregation.keyTypes().stream().map(Ordering::of).toArray(Ordering[]::new);
    List<SqlType> types = new ArrayList<>(aggregation.keyTypes());
    aggregation.aggFuncs().forEach(call -> types.addAll(Scope.typesOf(call.arguments())));
    part = new SelectedChunk(types);
    reservation = new Reservation(memory);
    groups = new GroupStates(aggregation, scope.context());
  }

  @Override
  public void open() {
    done = false;
    unfinished = null;
    if (orderings.length == 0) {
      groups.addOnlyGroup();
    }
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (done) {
      return null;
    }
    if (unfinished != null) {
      groups.clear();
      take(part.selectRange(unfinished, unfinishedFrom, unfinished.size() - unfinishedFrom));
      unfinished = null;
    }
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      Chunk rows = inputs.apply(chunk);
      int lastStart = rows.size() - 1;
      while (lastStart >= 0 && !startsGroup(rows, lastStart)) {
        lastStart--;
      }
      if (lastStart < 0 || (lastStart == 0 && groups.count() == 0)) {
        take(rows);
        continue;
      }
      if (lastStart > 0) {
        take(part.selectRange(rows, 0, lastStart));
      }
      unfinished = rows;
      unfinishedFrom = lastStart;
      return groups.results(0, groups.count());
    }
    done = true;
    return groups.count() == 0 ? null : groups.results(0, groups.count());
  }

  private void take(Chunk rows) {
    groupOfRow = Capacities.atLeast(groupOfRow, rows.size());
    firstRows = Capacities.atLeast(firstRows, rows.size());
    int started = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (startsGroup(rows, row)) {
        firstRows[started++] = row;
      }
      groupOfRow[row] = groups.count() + started - 1;
    }
    groups.addGroups(rows, firstRows, started);
    groups.accumulate(rows, groupOfRow);
    reservation.cover(groups.retainedBytes());
  }

  private boolean startsGroup(Chunk rows, int row) {
    if (row == 0 && groups.count() == 0) {
      return true;
    }
    Chunk previous = row == 0 ? groups.keys() : rows;
    int previousRow = row == 0 ? groups.count() - 1 : row - 1;
    for (int key = 0; key < orderings.length; key++) {
      if (orderings[key].compare(previous.column(key), previousRow, rows.column(key), row) != 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    input.close();
    if (reservation.release()) {
      groups.freeWhenCleared();
    }
    groups.clear();
  }
}
