package dev.quarry.coprocessor.scan;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the ends of each run of entries that agree in the first parts of an index. */
public final class LooseIndexScan implements Operator {
  /** Each row takes a seek, so a small chunk costs nothing and keeps wide rows within bounds. */
  private static final int ROWS_PER_CHUNK = 128;

  private final ScanSpec spec;
  private final int parts;
  private final boolean extremes;
  private final RangeSource source;
  private final KeyRanges ranges = new KeyRanges();
  private final RowScan forward;
  private final RowScan backward;
  private final ColumnChunk output;
  private final ByteBuilder prefix = new ByteBuilder();
  private KeyRange sought = KeyRange.ofSpace(0);

  /** What is left of the current range. */
  private @Nullable KeyRange rest;

  private int rangesStarted;

  /**
   * @param spec has the columns of those parts
   * @param extremes whether the entries with the lowest and highest value in the next part are
   *     wanted, and not just any one
   */
  public LooseIndexScan(
      ScanSpec spec,
      int parts,
      boolean extremes,
      RangeSource source,
      Entries access,
      EvaluationContext context) {
    this.spec = spec;
    this.parts = parts;
    this.extremes = extremes;
    this.source = source;
    forward = reader(ScanSpec.Method.IN_ORDER, access, context);
    backward = reader(ScanSpec.Method.BACKWARD, access, context);
    output = new ColumnChunk(Scope.typesOf(spec.output()));
  }

  private RowScan reader(ScanSpec.Method method, Entries access, EvaluationContext context) {
    return new RowScan(
        new ScanSpec(spec.table(), spec.index(), spec.columns(), spec.output(), method),
        ReadMode.SNAPSHOT,
        out -> out.add(sought),
        access,
        context);
  }

  @Override
  public void open() {
    ranges.clear();
    source.fill(ranges);
    rangesStarted = 0;
    rest = null;
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    output.clear();
    while (output.size() < Math.min(wanted, ROWS_PER_CHUNK)
        && (rest != null || rangesStarted < ranges.count())) {
      rest = readRun(rest != null ? rest : ranges.get(rangesStarted++).toKeyRange());
    }
    return output.size() == 0 ? null : output;
  }

  /** Reads the first run of a range, and returns what follows it. */
  private @Nullable KeyRange readRun(KeyRange range) {
    if (!readEnd(forward, range.low(), range.high())) {
      return null;
    }
    KeyCodec.startKey(spec.index(), prefix);
    for (IndexPart part : spec.index().parts().subList(0, parts)) {
      KeyCodec.append(part, output.column(positionOf(part)), output.size() - 1, prefix);
    }
    byte[] start = prefix.toBytes();
    byte[] end = past(start);
    if (extremes) {
      readExtremes(start, end);
    }
    return Arrays.compareUnsigned(end, range.high()) < 0 ? new KeyRange(end, range.high()) : null;
  }

  /** The first entry has been read. NULLs come first, or in a descending part last. */
  private void readExtremes(byte[] start, byte[] end) {
    IndexPart next = spec.index().parts().get(parts);
    KeyCodec.appendNull(next.descending(), prefix);
    byte[] nulls = prefix.toBytes();
    if (output.column(positionOf(next)).isNull(output.size() - 1) && !next.descending()) {
      readEnd(forward, past(nulls), end);
    }
    readEnd(backward, start, next.descending() ? nulls : end);
  }

  private boolean readEnd(RowScan reader, byte[] low, byte[] high) {
    sought = new KeyRange(low, high);
    reader.open();
    Chunk row = reader.next(1);
    if (row != null) {
      output.appendAll(row);
    }
    return row != null;
  }

  private int positionOf(IndexPart part) {
    return Iterables.indexOf(spec.columns(), column -> column.id() == part.column().id());
  }

  private static byte[] past(byte[] start) {
    ByteBuilder key = new ByteBuilder().append(start);
    KeyCodec.advancePastPrefix(key);
    return key.toBytes();
  }

  @Override
  public void close() {
    forward.close();
    backward.close();
  }
}
