package dev.quarry.operators.aggregate;

import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.PortionOperator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.exchange.GatherOperator;
import dev.quarry.operators.exchange.Repartition;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups one lane's rows in a table. While they fit in memory, groups come out in order of first
 * appearance.
 *
 * <p>A partial aggregation passes its groups on whenever its table is full, and for a while stops
 * grouping if that has not reduced the rows. Any other that runs out of memory does the same, into
 * partitions that it then finishes one by one.
 */
public final class HashAggOperator implements Operator {
  /** A larger table misses the cache so often that it is cheaper to group partitions later. */
  private static final int MAX_PARTIAL_GROUPS = 1 << 18;

  /** A table that has had fewer rows for each group than this was not worth its cost. */
  private static final double MIN_REDUCTION = 1.5;

  /** After such a table, this many times its rows pass ungrouped before the next try. */
  private static final int UNGROUPED_SHARE = 16;

  private final Operator input;
  private final Aggregation aggregation;
  private final Projection inputs;
  private final Scope scope;
  private final Resources resources;
  private final Workspace workspace;
  private final boolean mayStopEarly;
  private GroupTable table;
  private GroupStates groups;
  private @Nullable Operator overflow;
  private int[] eachRow = {};
  private boolean started;
  private boolean exhausted;
  private long rowsToPass;
  private int position;

  private HashAggOperator(
      Operator input,
      Aggregation aggregation,
      boolean mayStopEarly,
      Scope scope,
      Resources resources) {

    this.aggregation = aggregation;
    this.mayStopEarly = mayStopEarly && !aggregation.groupByItems().isEmpty();
    this.scope = scope;
    this.resources = resources;
    inputs = aggregation.inputs(scope);
    this.input = PortionOperator.feeding(inputs, input, scope);
    workspace = new Workspace(resources, scope.context());
    table = new GroupTable(aggregation.keyTypes());
    groups = new GroupStates(aggregation, scope.context());
  }

  /**
   * An aggregation over some lanes. It keeps their number, unless it is the last and has no keys.
   */
  public static List<Operator> of(
      List<Operator> lanes, Aggregation aggregation, Scope scope, Resources resources) {
    if (aggregation.mode() == AggregateMode.PARTIAL) {
      return lanes.stream()
          .<Operator>map(lane -> new HashAggOperator(lane, aggregation, true, scope, resources))
          .toList();
    }
    if (aggregation.groupByItems().isEmpty() || (lanes.size() == 1 && aggregation.isSplittable())) {
      return List.of(
          new HashAggOperator(
              GatherOperator.of(lanes, scope, resources), aggregation, true, scope, resources));
    }
    return byPartition(lanes, aggregation, scope, resources);
  }

  private static List<Operator> byPartition(
      List<Operator> lanes, Aggregation aggregation, Scope scope, Resources resources) {
    return Repartition.of(
        lanes,
        aggregation.keys(scope),
        partition -> new HashAggOperator(partition, aggregation, false, scope, resources),
        scope,
        resources);
  }

  @Override
  public void open() {
    started = false;
    exhausted = false;
    rowsToPass = 0;
    position = 0;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (aggregation.mode() == AggregateMode.PARTIAL) {
      return nextStates();
    }
    if (!started) {
      started = true;
      consume();
      if (!exhausted) {
        Aggregation merging =
            new Aggregation(
                AggregateMode.FINAL, aggregation.groupByItems(), aggregation.aggFuncs());
        overflow =
            byPartition(
                    List.of(new States()),
                    merging,
                    scope.withInput(aggregation.stateColumns()),
                    resources)
                .get(0);
        overflow.open();
      }
    }
    if (overflow != null) {
      return overflow.next(wanted);
    }
    int count = advance();
    return count == 0 ? null : groups.results(position - count, count);
  }

  private @Nullable Chunk nextStates() {
    while (position == groups.count() && !exhausted) {
      table.expect(table.groupCount());
      table.clear();
      groups.clear();
      position = 0;
      consume();
    }
    int count = advance();
    return count == 0 ? null : groups.states(position - count, count);
  }

  /** Moves past the next chunk of groups, and returns their number. */
  private int advance() {
    scope.context().checkCancelled();
    int count = Math.min(Chunk.CAPACITY, groups.count() - position);
    position += count;
    return count;
  }

  /** Reads until the input ends or the table is full. */
  private void consume() {
    long rowCount = 0;
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      Chunk rows = inputs.apply(chunk);
      if (rowsToPass > 0) {
        passUngrouped(rows);
        return;
      }
      int[] groupOfRow = table.findOrAdd(rows);
      groups.addGroups(rows, table.newRows(), table.newRowCount());
      groups.accumulate(rows, groupOfRow);
      rowCount += rows.size();
      if (isFull()) {
        rowsToPass = rowCount < MIN_REDUCTION * groups.count() ? UNGROUPED_SHARE * rowCount : 0;
        return;
      }
    }
    exhausted = true;
    if (groups.count() == 0 && aggregation.groupByItems().isEmpty()) {
      groups.addOnlyGroup();
    }
  }

  private boolean isFull() {
    long bytes = table.retainedBytes() + groups.retainedBytes();
    if (!mayStopEarly) {
      workspace.cover(bytes);
      return false;
    }
    if (workspace.fits(bytes, groups.count())) {
      return aggregation.mode() == AggregateMode.PARTIAL && groups.count() >= MAX_PARTIAL_GROUPS;
    }
    table = new GroupTable(aggregation.keyTypes());
    groups.freeWhenCleared();
    workspace.releaseMemory();
    return true;
  }

  /** Makes each row a group of its own. */
  private void passUngrouped(Chunk rows) {
    if (eachRow.length < rows.size()) {
      eachRow = IntStream.range(0, Math.max(Chunk.CAPACITY, rows.size())).toArray();
    }
    groups.addGroups(rows, eachRow, rows.size());
    groups.accumulate(rows, eachRow);
    rowsToPass -= rows.size();
  }

  @Override
  public void close() {
    input.close();
    if (overflow != null) {
      overflow.close();
      overflow = null;
    }
    if (workspace.release()) {
      table = new GroupTable(aggregation.keyTypes());
      table.expect(mayStopEarly ? 0 : groups.count()); // the next partition is much like the last

      groups.freeWhenCleared();
    }
    table.clear();
    groups.clear();
  }

  /** The rest of this aggregation, as a partial one. */
  private final class States implements Operator {
    @Override
    public void open() {}

    @Override
    public @Nullable Chunk next(int wanted) {
      return nextStates();
    }

    @Override
    public void close() {}
  }
}
