package dev.quarry.coprocessor.scan;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.IndexDecoder;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Index;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads key ranges of an index with one cursor, and the rows behind its entries if need be. */
public final class RowScan implements Operator {
  /** A chunk of wide rows ends early, so that its size stays bounded. */
  private static final int CHUNK_BYTES = 1 << 20;

  /** For a store that reads in batches. */
  private static final int KEYS_PER_BATCH = 512;

  private final Index index;
  private final boolean backward;
  private final boolean locking;
  private final RangeSource source;
  private final Entries access;
  private final EvaluationContext context;
  private final KeyRanges ranges = new KeyRanges();
  private final Cursor entries;
  private final RowDecoder rowDecoder;

  /** Null when the index is the clustered one, whose entries are the rows. */
  private final @Nullable IndexDecoder indexDecoder;

  /** Null when the entries hold all that is needed. */
  private final @Nullable Cursor rows;

  private final Bytes pointKey = new Bytes();
  private final ByteBuilder rowKey = new ByteBuilder();
  private final List<SqlType> types;
  private final Vector[] columns;
  private final ColumnChunk output;

  /** The keys of the rows that are next, if they are read in batches. */
  private final @Nullable Deque<byte[]> batch;

  private int rangesStarted;
  private boolean inRange;
  private long chunkBytes;

  public RowScan(
      ScanSpec scan, ReadMode mode, RangeSource source, Entries access, EvaluationContext context) {
    this.source = source;
    this.access = access;
    this.context = context;
    index = scan.index();
    backward = scan.method() == ScanSpec.Method.BACKWARD;
    locking = mode.lock() != LockMode.NONE;
    entries = access.openCursor(mode);
    rowDecoder = new RowDecoder(scan.columns());
    // A locking read goes to the row even when it needs nothing from it, to lock it.
    boolean covered = !locking && scan.needsOnlyItsIndex();
    indexDecoder =
        index.isClustered()
            ? null
            : new IndexDecoder(scan.table(), index, covered ? scan.columns() : List.of());
    rows = index.isClustered() || covered ? null : access.openCursor(mode);
    batch = rows != null && rows.readsInBatches() ? new ArrayDeque<>() : null;
    types = Scope.typesOf(scan.output());
    columns = new Vector[types.size()];
    Arrays.setAll(columns, i -> Vector.of(types.get(i)));
    output = new ColumnChunk(0, columns);
  }

  @Override
  public void open() {
    if (!locking) {
      access.checkReadable(index);
    }
    ranges.clear();
    source.fill(ranges);
    rangesStarted = 0;
    inRange = false;
    if (batch != null) {
      batch.clear();
    }
    if (ranges.count() > 1 && entries.readsInBatches()) {
      entries.expect(
          IntStream.range(0, ranges.count())
              .mapToObj(ranges::get)
              .filter(KeyRanges.Range::isPoint)
              .map(range -> range.low().toBytes())
              .toList());
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!inRange && rangesStarted == ranges.count() && (batch == null || batch.isEmpty())) {
      return null;
    }
    context.checkCancelled();
    output.clear();
    chunkBytes = 0;
    int count =
        batch == null ? takeEntries(wanted) : takeBatches(wanted, batch, requireNonNull(rows));
    access.countRows(count);
    context.progress().countRowsRead(count);
    output.setSize(count);
    return count == 0 ? null : output;
  }

  private int takeEntries(int wanted) {
    int count = 0;
    while (count < wanted && chunkBytes < CHUNK_BYTES) {
      if (inRange) {
        inRange = entries.next();
        count += inRange && take(indexDecoder == null ? pointKey : entries.key()) ? 1 : 0;
      } else if (rangesStarted < ranges.count()) {
        count += startNextRange() ? 1 : 0;
      } else {
        break;
      }
    }
    return count;
  }

  private int takeBatches(int wanted, Deque<byte[]> keys, Cursor table) {
    int count = 0;
    while (count < wanted && chunkBytes < CHUNK_BYTES) {
      if (keys.isEmpty()) {
        if (takeEntries(Math.min(wanted - count, KEYS_PER_BATCH)) == 0) {
          break;
        }
        table.expect(List.copyOf(keys));
      }
      byte[] key = keys.remove();
      if (table.get(key, key.length)) {
        rowDecoder.decode(table.value(), columns);
        chunkBytes += table.value().length();
        count++;
      }
    }
    return count;
  }

  /** Returns whether that has already given a row, as reading a point may. */
  private boolean startNextRange() {
    KeyRanges.Range range =
        ranges.get(backward ? ranges.count() - 1 - rangesStarted : rangesStarted);
    rangesStarted++;
    ByteBuilder low = range.low();
    // An amended snapshot may show two rows with one unique value, the second under a longer key.
    if (!range.isPoint() || (indexDecoder != null && !locking && access.areAmended())) {
      entries.seek(low.data(), low.length(), range.high().data(), range.high().length(), backward);
      inRange = true;
      return false;
    }
    if (indexDecoder != null) {
      pointKey.set(low.data(), 0, low.length());
    }
    return entries.get(low.data(), low.length()) && take(pointKey);
  }

  /**
   * Appends the current entry's row, or adds its key to the batch. There may be none, if it is
   * skipped as locked. Only a secondary index's key is looked at.
   */
  private boolean take(Bytes key) {
    Bytes value = entries.value();
    if (indexDecoder == null) {
      rowDecoder.decode(value, columns);
    } else if (rows == null) {
      indexDecoder.decode(key, value, columns);
    } else {
      indexDecoder.rowKey(key, value, rowKey);
      if (batch != null) {
        return batch.add(rowKey.toBytes());
      }
      if (!rows.get(rowKey.data(), rowKey.length())) {
        entries.unlock();
        return false;
      }
      value = rows.value();
      rowDecoder.decode(value, columns);
    }
    chunkBytes += value.length();
    return true;
  }

  @Override
  public void close() {
    entries.close();
    if (rows != null) {
      rows.close();
    }
    if (chunkBytes >= CHUNK_BYTES) {
      Arrays.setAll(columns, i -> Vector.of(types.get(i)));
      chunkBytes = 0;
    }
  }

  /** The key of the last row read from a range. */
  Bytes key() {
    return entries.key();
  }

  /** Whether the last row read was only peeked at. */
  boolean lacksLock() {
    return entries.lacksLock();
  }

  /** Gives back the locks that reading the last row has added. */
  void unlockRow() {
    if (rows != null) {
      rows.unlock();
    }
    entries.unlock();
  }
}
