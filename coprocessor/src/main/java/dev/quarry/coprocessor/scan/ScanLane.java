package dev.quarry.coprocessor.scan;

import dev.quarry.coprocessor.columns.ColumnBounds;
import dev.quarry.coprocessor.columns.MaskedSegment;
import dev.quarry.coprocessor.columns.SegmentReader;
import dev.quarry.coprocessor.columns.TileView;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.operators.aggregate.Stretches;
import dev.quarry.operators.join.KeySet;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane of a {@link SharedScan}. Of each tile it reads the segments, less the rows that have
 * changed since they were made or that this transaction has written, and then those from the store.
 */
public final class ScanLane implements Operator {
  /** Beyond this many point reads, scanning a tile's rows is cheaper. */
  private static final int MAX_OWN_WRITES = 4096;

  private final SharedScan shared;
  private final List<ColumnFilter> filters;
  private final EvaluationContext context;
  private final int rowsAtOnce;
  private final int[] storedPositions;
  private final SegmentReader segmentReader;
  private final RowScan rowScan;
  private final Deque<TileView> tiles = new ArrayDeque<>();
  private final Deque<MaskedSegment> segments = new ArrayDeque<>();
  private RangeSource rowsToRead = ranges -> {};
  private boolean readingRows;
  private boolean readsWholeTile;
  private long stretch;

  /** Rows of the current segment. Lanes would contend if they counted each chunk. */
  private int uncounted;

  /**
   * @param sifted whether a {@link ColumnFilterOperator} reads it, which takes a whole segment at
   *     once
   */
  public ScanLane(
      SharedScan shared, List<ColumnFilter> filters, boolean sifted, EvaluationContext context) {
    rowsAtOnce = sifted ? Integer.MAX_VALUE : Chunk.CAPACITY;
    this.shared = shared;
    this.filters = filters;
    this.context = context;
    ScanSpec spec = shared.spec;
    storedPositions = spec.storedPositions();
    segmentReader = spec.newSegmentReader();
    rowScan =
        new RowScan(
            spec, ReadMode.SNAPSHOT, ranges -> rowsToRead.fill(ranges), shared.access, context);
  }

  @Override
  public void open() {
    shared.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    while (true) {
      context.checkCancelled();
      Chunk chunk = segmentReader.next(rowsAtOnce);
      if (chunk != null) {
        uncounted += chunk.size();
        return chunk;
      }
      countRows();
      if (!segments.isEmpty()) {
        segmentReader.start(segments.remove());
      } else if (readingRows) {
        chunk = rowScan.next(wanted);
        if (chunk != null) {
          stretch += readsWholeTile ? 1 : 0;
          return chunk;
        }
        readingRows = false;
      } else if (!tiles.isEmpty()) {
        start(tiles.remove());
      } else {
        List<TileView> more = shared.take();
        if (more == null) {
          return null;
        }
        tiles.addAll(more);
      }
    }
  }

  private void countRows() {
    context.progress().countRowsRead(uncounted);
    uncounted = 0;
  }

  /** See {@link Stretches}. One is a tile, or a chunk of a tile that has no segments. */
  public long stretch() {
    return stretch;
  }

  private void start(TileView tile) {
    stretch++;
    List<byte[]> ownWrites = new ArrayList<>();
    if (tile.hasSegments()) {
      shared
          .access
          .transaction()
          .forEachWrittenKey(
              tile.range(),
              key -> {
                if (ownWrites.size() <= MAX_OWN_WRITES) {
                  ownWrites.add(key.toArray());
                }
              });
    }
    Collection<byte[]> changed = tile.changedKeysWith(ownWrites);
    List<MaskedSegment> found =
        ownWrites.size() > MAX_OWN_WRITES
            ? null
            : tile.segments(storedPositions, changed, this::mayPassFilters);
    readsWholeTile = found == null;
    if (found == null) {
      readRows(ranges -> ranges.add(tile.range()));
      return;
    }
    segments.addAll(found);
    if (!changed.isEmpty()) {
      readRows(ranges -> changed.forEach(ranges::addPoint));
    }
  }

  private void readRows(RangeSource ranges) {
    rowsToRead = ranges;
    rowScan.open();
    readingRows = true;
  }

  private boolean mayPassFilters(ColumnBounds segment) {
    for (ColumnFilter filter : filters) {
      KeySet set = filter.values().keys();
      if (set != null
          && !segment.mayHoldBetween(storedPositions[filter.column()], set.min(), set.max())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    countRows();
    shared.close();
    rowScan.close();
    segmentReader.stop();
    tiles.clear();
    segments.clear();
    readingRows = false;
  }
}
