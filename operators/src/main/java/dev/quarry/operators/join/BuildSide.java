package dev.quarry.operators.join;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.RowBuffer;
import dev.quarry.operators.Workers;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.LookupChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side of a hash join on all its lanes, and makes the table that the probing lanes share.
 */
final class BuildSide {
  private final List<Operator> lanes;
  private final List<Expression> keys;
  private final int[] keyColumns;
  private final Map<Integer, RuntimeFilter> filters;
  private final EvaluationContext context;
  private final Workers workers;
  private final Projection[] withKeys;
  private final RowBuffer[] buffers;
  private final Reservation reservation;
  private final AtomicInteger probingLanes = new AtomicInteger();
  private Outcomes outcomes = new Outcomes();
  private @Nullable JoinTable table;

  /** The filters are given by the position of the key that fills them. */
  BuildSide(
      List<Operator> lanes,
      List<Expression> keys,
      Map<Integer, RuntimeFilter> filters,
      Scope scope,
      Resources resources) {
    this.lanes = lanes;
    this.keys = keys;
    this.filters = filters;
    context = scope.context();
    workers = resources.workers();
    reservation = new Reservation(resources.memory());
    List<Expression> columns = new ArrayList<>(scope.input());
    keyColumns = Projection.include(columns, keys);
    withKeys = new Projection[lanes.size()];
    buffers = new RowBuffer[lanes.size()];
    Arrays.setAll(withKeys, lane -> new Projection(columns, scope));
    Arrays.setAll(buffers, lane -> new RowBuffer(Scope.typesOf(columns), resources.memory()));
  }

  /** Builds the table unless another lane has, and counts the caller among those that probe it. */
  JoinTable open() {
    if (table == null) {
      table = build();
      probingLanes.set(0);
    }
    probingLanes.incrementAndGet();
    return table;
  }

  private JoinTable build() {
    lanes.forEach(Operator::open);
    workers.runAll(lanes.size(), context, this::collect);
    lanes.forEach(Operator::close);
    RowBuffer all = buffers[0];
    for (int lane = 1; lane < buffers.length; lane++) {
      all.appendAll(buffers[lane].rows());
      buffers[lane].release();
    }
    Vector[] keyValues = new Vector[keyColumns.length];
    Arrays.setAll(keyValues, key -> all.rows().column(keyColumns[key]));
    JoinTable built =
        new JoinTable(new LookupChunk(all.rows()), keyValues, Scope.typesOf(keys), reservation);
    filters.forEach(
        (key, filter) ->
            filter.publish(
                built.keySet != null ? built.keySet : KeySet.of((LongVector) keyValues[key])));
    outcomes.reset(all.size());
    return built;
  }

  private void collect(int lane) {
    Operator input = lanes.get(lane);
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null;
        chunk = input.next(Chunk.CAPACITY)) {
      buffers[lane].appendAll(withKeys[lane].apply(chunk));
    }
  }

  /** Of the built rows. Lanes only ever write MATCH, so their races do no harm. */
  Outcomes outcomes() {
    return outcomes;
  }

  /** Returns whether the caller was the last to be probing. It then sees all lanes' outcomes. */
  boolean finishLane() {
    return probingLanes.decrementAndGet() == 0;
  }

  void close() {
    table = null;
    filters.values().forEach(filter -> filter.publish(null));
    lanes.forEach(Operator::close);
    if (reservation.release()) {
      outcomes = new Outcomes();
    }
    for (RowBuffer buffer : buffers) {
      buffer.release();
    }
  }
}
