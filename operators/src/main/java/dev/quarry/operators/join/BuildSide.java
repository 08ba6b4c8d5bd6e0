package dev.quarry.operators.join;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.spill.Partitions;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.LookupChunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reads one side of a hash join on all its lanes, and makes the table that the probing lanes share.
 * If the rows do not fit in memory it divides them into partitions instead.
 */
final class BuildSide {
  /** What a table takes for each row, beside the row. */
  private static final int TABLE_BYTES_PER_ROW = 24;

  private final List<Operator> inputs;
  private final List<Expression> keys;
  private final int[] keyColumns;
  private final List<SqlType> types;
  private final Share share;
  private final Map<Integer, RuntimeFilter> filters;
  private final Scope scope;
  private final Resources resources;
  private final Lane[] lanes;
  private final Reservation reservation;
  private final AtomicInteger probingLanes = new AtomicInteger();
  private Outcomes outcomes = new Outcomes();
  private @Nullable JoinTable table;
  private List<Partitions> overflow = List.of();
  private @Nullable RangeIndex rangeIndex;
  private boolean loaded;
  private boolean inputsAreOpen;

  /** The filters are given by the position of the key that fills them. */
  BuildSide(
      Joins.Side side,
      Share share,
      Map<Integer, RuntimeFilter> filters,
      Scope scope,
      Resources resources) {
    this.share = share;
    this.filters = filters;
    this.scope = scope;
    this.resources = resources;
    inputs = side.lanes();
    keys = side.keys();
    reservation = new Reservation(resources.memory());
    List<Expression> columns = new ArrayList<>(scope.input());
    keyColumns = Projection.include(columns, keys);
    types = Scope.typesOf(columns);
    lanes = new Lane[inputs.size()];
    Arrays.setAll(lanes, lane -> new Lane(new Projection(columns, scope)));
  }

  /** Reads the rows unless another lane has. Returns whether they fit in memory. */
  boolean load() {
    if (!loaded) {
      loaded = true;
      inputsAreOpen = true;
      inputs.forEach(Operator::open);
      resources
          .workers()
          .runAll(lanes.length, scope.context(), lane -> lanes[lane].collect(inputs.get(lane)));
      closeInputs();
      if (concatenate()) {
        table = build(lanes[0].rows);
        probingLanes.set(0);
      } else {
        overflow = Arrays.stream(lanes).map(Lane::spill).toList();
      }
    }
    return table != null;
  }

  /**
   * Only once, though every lane asks: in a chain of joins the calls would otherwise multiply at
   * each level.
   */
  private void closeInputs() {
    if (inputsAreOpen) {
      inputsAreOpen = false;
      inputs.forEach(Operator::close);
    }
  }

  /** Moves all rows into the first lane, as far as they fit. */
  private boolean concatenate() {
    for (Lane lane : lanes) {
      if (lane.spilled != null) {
        return false;
      }
    }
    for (int lane = 1; lane < lanes.length; lane++) {
      if (!lanes[0].hasRoomFor(lanes[lane].rows.retainedBytes(), lanes[lane].rows.size())) {
        return false;
      }
      lanes[0].rows.appendAll(lanes[lane].rows);
      lanes[lane].dropRows();
    }
    return true;
  }

  private JoinTable build(ColumnChunk rows) {
    Vector[] keyValues = new Vector[keyColumns.length];
    Arrays.setAll(keyValues, key -> rows.column(keyColumns[key]));
    // The rows were charged with a guess at the table, which now reserves what it takes.
    lanes[0].workspace.releaseMemory();
    lanes[0].workspace.cover(rows.retainedBytes());
    JoinTable built =
        new JoinTable(new LookupChunk(rows), keyValues, Scope.typesOf(keys), reservation);
    filters.forEach(
        (key, filter) ->
            filter.publish(
                built.keySet != null ? built.keySet : KeySet.of((LongVector) keyValues[key])));
    outcomes.reset(rows.size());
    return built;
  }

  /** Counts the caller among those that probe the table, which has been loaded. */
  JoinTable open() {
    probingLanes.incrementAndGet();
    return requireNonNull(table);
  }

  /** An index of the table's rows, made when the first lane asks for it. */
  RangeIndex rangeIndex(List<Inequality> conditions) {
    if (rangeIndex == null) {
      rangeIndex = new RangeIndex(conditions, requireNonNull(table).rows, scope, reservation);
    }
    return rangeIndex;
  }

  /** Each lane's rows, if they did not fit. */
  List<Partitions> overflow() {
    return overflow;
  }

  long rowCount() {
    return Arrays.stream(lanes).mapToLong(lane -> lane.rowCount).sum();
  }

  /** Whether there is no built row, in this share of the join or any other. */
  boolean hasNoRows() {
    return !share.isPart() && requireNonNull(table).rows.size() == 0;
  }

  /** Whether a built row of any share of the join has a NULL key. */
  boolean hasNullKey() {
    return share.othersHaveNullKey()
        || (table != null
            ? table.hasNullKey
            : Arrays.stream(lanes).anyMatch(lane -> lane.spilledNullKey));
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
    loaded = false;
    table = null;
    rangeIndex = null;
    overflow = List.of();
    filters.values().forEach(filter -> filter.publish(null));
    closeInputs();
    if (reservation.release()) {
      outcomes = new Outcomes();
    }
    for (Lane lane : lanes) {
      lane.release();
    }
  }

  /** What one lane has read. */
  private final class Lane {
    private final Projection withKeys;
    final Workspace workspace = new Workspace(resources, scope.context());
    ColumnChunk rows = new ColumnChunk(types);
    @Nullable Partitions spilled;
    boolean spilledNullKey;
    long rowCount;

    Lane(Projection withKeys) {
      this.withKeys = withKeys;
    }

    void collect(Operator input) {
      for (Chunk chunk = input.next(Chunk.CAPACITY);
          chunk != null;
          chunk = input.next(Chunk.CAPACITY)) {
        rowCount += chunk.size();
        if (spilled != null) {
          addTo(spilled, withKeys.apply(chunk));
        } else {
          rows.appendAll(withKeys.apply(chunk));
          if (!hasRoomFor(0, 0)) {
            spill();
          }
        }
      }
    }

    boolean hasRoomFor(long moreBytes, int moreRows) {
      long count = (long) rows.size() + moreRows;
      long bytes = rows.retainedBytes() + moreBytes;
      if (share.maySpill()) {
        return workspace.fits(
            bytes + count * (keys.isEmpty() ? RangeIndex.BYTES_PER_ROW : TABLE_BYTES_PER_ROW),
            count);
      }
      workspace.cover(bytes);
      return true;
    }

    Partitions spill() {
      if (spilled == null) {
        spilled =
            new Partitions(
                share.level() < Partitions.LEVELS ? keys : List.of(),
                share.level(),
                scope,
                resources);
        spilled.divide();
        SelectedChunk part = new SelectedChunk(types);
        for (int first = 0; first < rows.size(); first += Chunk.CAPACITY) {
          addTo(
              spilled,
              part.selectRange(rows, first, Math.min(Chunk.CAPACITY, rows.size() - first)));
        }
        dropRows();
      }
      return spilled;
    }

    private void addTo(Partitions partitions, Chunk chunk) {
      for (int column : keyColumns) {
        Vector key = chunk.column(column);
        for (int row = 0; key.mayHaveNulls() && !spilledNullKey && row < key.size(); row++) {
          spilledNullKey = key.isNull(row);
        }
      }
      partitions.add(chunk);
    }

    void dropRows() {
      if (workspace.release()) {
        rows = new ColumnChunk(types);
      }
      rows.clear();
    }

    void release() {
      dropRows();
      if (spilled != null) {
        spilled.release();
        spilled = null;
      }
      spilledNullKey = false;
      rowCount = 0;
    }
  }
}
