package dev.quarry.coprocessor.scan;

import static java.util.Objects.requireNonNull;

import dev.quarry.coprocessor.columns.MaskedSegment;
import dev.quarry.coprocessor.columns.QuietTables;
import dev.quarry.coprocessor.columns.SegmentReader;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import org.jspecify.annotations.Nullable;

/** Reads a whole table in key order: from its segment if it is quiet, and else from the store. */
public final class SmallTableScan implements Operator {
  private final ScanSpec spec;
  private final RangeSource ranges;
  private final TableAccess access;
  private final QuietTables quietTables;
  private final EvaluationContext context;
  private final SegmentReader segmentReader;
  private @Nullable RowScan rowScan;
  private boolean readingRows;
  private long rowsRead;

  public SmallTableScan(
      ScanSpec spec,
      RangeSource ranges,
      TableAccess access,
      QuietTables quietTables,
      EvaluationContext context) {
    this.spec = spec;
    this.ranges = ranges;
    this.access = access;
    this.quietTables = quietTables;
    this.context = context;
    segmentReader = spec.newSegmentReader();
  }

  @Override
  public void open() {
    spec.index().checkReadableAt(access.transaction().snapshot().version());
    MaskedSegment segment = quietTables.rowsOf(spec.table(), access.transaction());
    readingRows = segment == null;
    segmentReader.stop();
    if (segment != null) {
      segmentReader.start(segment);
      return;
    }
    if (rowScan == null) {
      rowScan = new RowScan(spec, ReadMode.SNAPSHOT, ranges, access, context);
    }
    rowsRead = 0;
    rowScan.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!readingRows) {
      context.checkCancelled();
      Chunk stored = segmentReader.next(Math.min(wanted, Chunk.CAPACITY));
      if (stored != null) {
        context.progress().countRowsRead(stored.size());
      }
      return stored;
    }
    Chunk chunk = requireNonNull(rowScan).next(wanted);
    if (chunk != null) {
      rowsRead += chunk.size();
      return chunk;
    }
    readingRows = false;
    if (rowsRead <= Chunk.CAPACITY) {
      quietTables.countScan(spec.table());
    }
    return null;
  }

  @Override
  public void close() {
    segmentReader.stop();
    if (rowScan != null) {
      rowScan.close();
    }
  }
}
