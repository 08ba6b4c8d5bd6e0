package dev.quarry.coprocessor.scan;

import dev.quarry.coprocessor.columns.MaskedSegment;
import dev.quarry.coprocessor.columns.Segment;
import dev.quarry.coprocessor.columns.SegmentReader;
import dev.quarry.coprocessor.columns.TileView;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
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
  private final int[] storedPositions;
  private final SegmentReader segmentReader;
  private final RowScan rowScan;
  private final Deque<TileView> tiles = new ArrayDeque<>();
  private final Deque<MaskedSegment> segments = new ArrayDeque<>();
  private RangeSource rowsToRead = ranges -> {};
  private boolean readingRows;

  public ScanLane(SharedScan shared, List<ColumnFilter> filters, EvaluationContext context) {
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
      Chunk chunk = segmentReader.next(Chunk.CAPACITY);
      if (chunk != null) {
        context.progress().countRowsRead(chunk.size());
        return chunk;
      }
      if (!segments.isEmpty()) {
        segmentReader.start(segments.remove());
      } else if (readingRows) {
        chunk = rowScan.next(wanted);
        if (chunk != null) {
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

  private void start(TileView tile) {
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
    if (!tile.hasSegments() || ownWrites.size() > MAX_OWN_WRITES) {
      readRows(ranges -> ranges.add(tile.range()));
      return;
    }
    Collection<byte[]> changed = tile.changedKeysWith(ownWrites);
    for (MaskedSegment segment : tile.segments()) {
      if (mayPassFilters(segment.segment())) {
        segments.add(segment.without(changed));
      }
    }
    if (!changed.isEmpty()) {
      readRows(ranges -> changed.forEach(ranges::addPoint));
    }
  }

  private void readRows(RangeSource ranges) {
    rowsToRead = ranges;
    rowScan.open();
    readingRows = true;
  }

  private boolean mayPassFilters(Segment segment) {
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
    shared.close();
    rowScan.close();
    segmentReader.stop();
    tiles.clear();
    segments.clear();
    readingRows = false;
  }
}
